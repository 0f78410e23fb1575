"""The command that grows a lexicon."""

from typing import Any

import click

from lexcontrast.cli.options import (
    EXISTING_FILE,
    encoding_given_by,
    given,
    model_argument,
    vectors_encoding_option,
)


@click.command()
@model_argument
@click.option("-o", "--output", required=True, help="The table to write: .csv or .tsv.")
@click.option("--words", type=EXISTING_FILE, help="A text file with a word or phrase on each line.")
@click.option("--budget", type=int, help="The most words to judge. With no --words: 20,000.")
@click.option("--neighbours", type=int, help="How many neighbours of a word.  [default: 32]")
@click.option("--judge", metavar="NAME", help="An entailment model's name or folder.")
@click.option("--frame", help='The sentence for a word.  [default: "They {}."]')
@click.option("--checkpoint", metavar="FILE", help="For the verdicts.  [default: OUTPUT.verdicts]")
@vectors_encoding_option
@click.option("--words-encoding", help="The encoding of --words, if it is not UTF-8.")
def grow(
    model: str,
    output: str,
    words: str | None,
    judge: str | None,
    frame: str | None,
    checkpoint: str | None,
    encoding: str | None,
    words_encoding: str | None,
    **options: Any,
) -> None:
    """Label each word's neighbours as synonym, kin or sibling, for --lexicon.

    The commonest words go first. The same command again resumes.
    """
    import numpy as np

    from lexcontrast import growing
    from lexcontrast.files import check_writable, read_text
    from lexcontrast.lexicon.links import Kind
    from lexcontrast.lexicon.pair_files.writing import check_table_name
    from lexcontrast.model import load

    checkpoint = checkpoint or f"{output}.verdicts"
    check_table_name(output)
    check_writable(output, [model, words, checkpoint])
    check_writable(checkpoint, [model, words])
    chosen = growing.EntailmentJudge(**given({"model": judge, "frame": frame}))
    listed = None
    if words is not None:
        with encoding_given_by("--words-encoding"), read_text(words, words_encoding) as lines:
            listed = [word for line in lines if (word := line.strip())]
    vectors = load(model, mmap=True, encoding=encoding)
    grown = growing.grow(vectors, listed, judge=chosen, checkpoint=checkpoint, **given(options))
    grown.write(output)
    counts = np.bincount(grown.links.kinds, minlength=len(Kind))
    click.echo(
        f"Wrote {counts[Kind.SYNONYM]:,} synonym, {counts[Kind.KIN]:,} kin and "
        f"{counts[Kind.SIBLING]:,} sibling pairs to {output}."
    )
