import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.boost.DelimitedBoostTokenFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.*;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.QueryBuilder;

/**
 * A real engine, with the analysis that docs/search.md recommends. lucene.py drives it.
 *
 * <p>It answers each line of standard input, a command and its arguments between tabs, with a line.
 */
public class Lucene {
  private IndexSearcher searcher;
  private QueryBuilder builder;

  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    var engine = new Lucene();
    for (String line; (line = input.readLine()) != null; ) {
      try {
        output.println("ok\t" + engine.answer(line.split("\t", -1)));
      } catch (Exception error) {
        output.println("error\t" + error + ": " + error.getCause());
      }
    }
  }

  private String answer(String[] command) throws Exception {
    switch (command[0]) {
      case "index":
        return index(Arrays.asList(command).subList(1, command.length));
      case "rules":
        return load(Path.of(command[1]), command[2].equals("standard"), command[3].equals("phrases"));
      case "search":
        return search(command[1], Integer.parseInt(command[2]));
      case "split":
        return split(command[1]);
      default:
        throw new IllegalArgumentException(command[0]);
    }
  }

  private String index(List<String> texts) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    // One segment keeps the documents in their order, which breaks ties.
    var settings = new IndexWriterConfig(field(null)).setRAMBufferSizeMB(1024);
    try (var writer = new IndexWriter(directory, settings)) {
      for (String text : texts) {
        writer.addDocument(List.of(new TextField("text", text, Field.Store.NO)));
      }
    }
    searcher = new IndexSearcher(DirectoryReader.open(directory));
    builder = new QueryBuilder(field(null));
    return "";
  }

  /** Elasticsearch reads rules with the field's tokenizer, and Solr splits them at white space. */
  private String load(Path rules, boolean isStandard, boolean asPhrases) throws Exception {
    var parser = new SolrSynonymParser(true, true, lowerCased(isStandard));
    try (Reader reader = Files.newBufferedReader(rules)) {
      parser.parse(reader);
    }
    SynonymMap synonyms = parser.build();
    builder = new QueryBuilder(field(synonyms.fst == null ? null : synonyms));
    builder.setAutoGenerateMultiTermSynonymsPhraseQuery(asPhrases);
    return "";
  }

  private String search(String text, int depth) throws IOException {
    Query query = builder.createBooleanQuery("text", text);
    var hits = new StringJoiner("\t");
    if (query != null) {
      for (ScoreDoc hit : searcher.search(query, depth).scoreDocs) {
        hits.add(hit.doc + " " + hit.score);
      }
    }
    return hits.toString();
  }

  private String split(String text) throws IOException {
    var words = new StringJoiner("\t");
    try (TokenStream stream = lowerCased(true).tokenStream("text", text)) {
      var word = stream.addAttribute(CharTermAttribute.class);
      for (stream.reset(); stream.incrementToken(); ) {
        words.add(word.toString());
      }
    }
    return words.toString();
  }

  private static Analyzer lowerCased(boolean isStandard) {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer tokenizer = isStandard ? new StandardTokenizer() : new WhitespaceTokenizer();
        return new TokenStreamComponents(tokenizer, new LowerCaseFilter(tokenizer));
      }
    };
  }

  private static Analyzer field(SynonymMap synonyms) {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer tokenizer = new StandardTokenizer();
        TokenStream stream = new LowerCaseFilter(tokenizer);
        if (synonyms != null) {
          stream = new DelimitedBoostTokenFilter(new SynonymGraphFilter(stream, synonyms, true), '|');
        }
        stream = new StopFilter(new EnglishPossessiveFilter(stream), EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
        return new TokenStreamComponents(tokenizer, new PorterStemFilter(stream));
      }
    };
  }
}
