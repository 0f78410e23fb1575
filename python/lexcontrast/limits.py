"""The largest inputs that are accepted. Each is far above what real jobs bring."""

MAX_TOKEN_BYTES = 100_000
MAX_VOCABULARY = 50_000_000
MAX_VECTOR_SIZE = 16_384
MAX_NGRAM = 32
MAX_WINDOW = 1_000
MAX_NEGATIVE = 1_000
MAX_EPOCHS = 100_000
MAX_WORKERS = 1_024
