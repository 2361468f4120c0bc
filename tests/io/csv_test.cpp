#include "io/array_formats.h"
#include "support/arrays.h"
#include "support/running.h"
#include "warpglass/files.h"
#include "warpglass/plain_text.h"

namespace warpglass::testing {
namespace {

auto parsingCsv(const std::string& text) {
  return [=] { parseCsv(text, "a.csv"); };
}

ShapeCheck only(const std::vector<std::int64_t>& wanted) {
  return [=](const std::vector<std::int64_t>& shape) {
    if (shape != wanted) throw Refusal(verbatim(formatShape(shape)));
  };
}

std::string formatCsv(const Array& array) {
  std::string text;
  writeCsv(array, [&text](std::string_view more) { text += more; });
  return text;
}

TEST(Csv, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {
           "1.5,-2,3\n4,0.25,1200\n",
           "1.5,-2,3\r\n4,0.25,1200",
           "1.5,-2,3\r4,0.25,1200\r",
           "\ufeff1.5,-2,3\r\n4,0.25,1200\r\n",
           "1,5;-2;3\n4;0,25;1200\n",
           "1.5;-2;3\n4;0.25;1200\n",
           "1,5;-2;3\n4;0,25;1.200,0\n",
           "1.5\t-2\t3\n4\t0.25\t1200\n",
           "1,5\t-2\t3\n4\t0,25\t1200\n",
           "  1.5  -2     3\n  4    0.25  1.2e+03\n",
           "1.5, \u22122, +3\n4, .25, \"1,200.0\"\n",
           "\"1,5\",\"-2\",\"3\"\n\"4\",\"0,25\",\"1200\"\n",
           "sep=;\n1,5;-2;3\n4;0,25;1200\n",
           "Matrix A, week 3\n\nx,y,z\n1.5,-2,3\n\n,,\n4,0.25,1200\n\n",
           "Matrix A;;\n;;\n1,5;-2;3;\n4;0,25;1200;\n",
           "# made by savetxt\n1.5,-2,3\n4,0.25,1200\n",
           ",0,1,2\n0,1.5,-2,3\n1,4,0.25,1200\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,3\n\"2\",4,0.25,1200\n",
           ",,,\n,1.5,-2,3\n,4,0.25,1200\n",
       }) {
    EXPECT_EQ(parseCsv(text, "a.csv"), arrayOf(DataType::F64, {2, 3}, {1.5, -2, 3, 4, 0.25, 1200})) << text;
  }
}

TEST(Csv, TellsAColumnOfDecimalCommasFromTwoColumns) {
  EXPECT_EQ(parseCsv("1,5\n2\n0,25\n", "a.csv"), arrayOf(DataType::F64, {3, 1}, {1.5, 2, 0.25}));
  EXPECT_EQ(parseCsv("1.5,\n2,\n", "a.csv"), arrayOf(DataType::F64, {2, 1}, {1.5, 2}));
  for (const char* columns : {"1,2\n3,4\n", "a,b\n1,5\n2,3\n", "1,10\n2,3\n", "1,5\n2,-3\n", "1, 5\n2, 3\n"}) {
    EXPECT_THAT(parseCsv(columns, "a.csv").shape, ::testing::ElementsAre(2, 2)) << columns;
  }
  for (const char* either : {"1,5\n2,5\n3,25\n", "x\r\n1,50\r\n-2,25\r\n3,75\r\n"}) {
    EXPECT_THAT(parsingCsv(either), RefusesWith("3 × 2", "decimal comma")) << either;
  }
  EXPECT_EQ(parseCsv("1,5\n2,25\n", "a.csv", only({2, 1})), arrayOf(DataType::F64, {2, 1}, {1.5, 2.25}));
  EXPECT_EQ(parseCsv("1,5\n2,25\n", "a.csv", only({2, 2})), arrayOf(DataType::F64, {2, 2}, {1, 5, 2, 25}));
}

TEST(Csv, TellsTheNumberedHeaderOfPandasFromValues) {
  for (const char* either : {"0,1,2\n1.5,2.5,3.0\n", "0\n1.5\n2.0\n", "0;1\n7;2,5\n8;1,0\n", "A\n0,1\n1e-05,2.5\n"}) {
    EXPECT_THAT(parsingCsv(either), RefusesWith("header", "0.0")) << either;
  }
  for (const char* values : {"0,1,2\n3,4,5\n", "0\n0.5\n1\n", "0.0,1,2\n1.5,2.5,3.5\n", "t,x\n0,1\n0.5,2.5\n"}) {
    EXPECT_EQ(numbersIn(parseCsv(values, "a.csv")).front(), 0) << values;
  }
  EXPECT_EQ(parseCsv("0,1\n1.5,2.5\n", "a.csv", only({1, 2})), arrayOf(DataType::F64, {1, 2}, {1.5, 2.5}));
  EXPECT_EQ(parseCsv("0,1\n1.5,2.5\n", "a.csv", only({2, 2})), arrayOf(DataType::F64, {2, 2}, {0, 1, 1.5, 2.5}));
}

TEST(Csv, ASpoiltFirstValueIsNoTitle) {
  for (const std::string first : {"1.5f", "-2x", "O.25", "1e", "€3", "4kg", "１５", ".5f"}) {
    EXPECT_THAT(parsingCsv(first + "\n2\n3\n"), RefusesWith("line 1", first));
  }
  EXPECT_THAT(parsingCsv("about 1.5\n2\n3\n"), RefusesWith("line 1", "about"));
  EXPECT_THAT(parsingCsv("1.5f,2.5f\n3,4\n"), RefusesWith("line 1", "1.5f"));
  for (const char* titled : {"x1\n2\n3\n", "Week 3\n2\n3\n", "2x1 matrix\n2,3\n"}) {
    EXPECT_THAT(numbersIn(parseCsv(titled, "a.csv")), ::testing::ElementsAre(2, 3)) << titled;
  }
}

TEST(Csv, ALateDecimalMarkDecidesTheNumbersBeforeIt) {
  EXPECT_THAT(numbersIn(parseCsv("1.234\t2\n3\t4,5\n", "a.csv")), ::testing::ElementsAre(1234, 2, 3, 4.5));
  EXPECT_THAT(numbersIn(parseCsv("1.234;2\n3;4.5\n", "a.csv")), ::testing::ElementsAre(1.234, 2, 3, 4.5));
}

TEST(Csv, ReadsATableLongerThanItsSamples) {
  std::string text = "Title\nx,y\n";
  for (int row = 0; row < 12'000; ++row) text += std::to_string(row) + ",0.25\n";
  const Array array = parseCsv(text, "a.csv");
  EXPECT_THAT(array.shape, ::testing::ElementsAre(12'000, 2));
  EXPECT_EQ(numbersIn(array)[2 * 11'999], 11'999);
  EXPECT_EQ(array.bytes.capacity(), array.bytes.size());
}

TEST(Csv, NamesTheLineOfWhatItCannotRead) {
  EXPECT_THAT(parsingCsv("1,2,3\n\n4,5\n"), RefusesWith("a.csv, line 3", "2 values", "line 1 has 3"));
  EXPECT_THAT(parsingCsv("1,2,3\n4,,6\n"), RefusesWith("line 2, column 2 is empty"));
  EXPECT_THAT(parsingCsv(",7,3\n1,5,9\n2,6,5\n"), RefusesWith("line 1, column 1 is empty"));
  EXPECT_THAT(parsingCsv("1,2,3\n4,five,6\n"), RefusesWith("line 2, column 2", "five"));
  EXPECT_THAT(parsingCsv("l,2,3\n4,5,6\n"), RefusesWith("line 1, column 1"));
  EXPECT_THAT(parsingCsv("NA,NA\n4,5\n"), RefusesWith("line 1", "NA"));
  EXPECT_THAT(parsingCsv("1.234;2\n3;4\n"), RefusesWith("line 1", "1.234", "1234"));
  EXPECT_THAT(parsingCsv("1.5;2\n3,5;4\n"), RefusesWith("line 2", "decimal mark"));
  EXPECT_THAT(parsingCsv("a,b\n"), RefusesWith("no row of numbers"));
  EXPECT_THAT(parsingCsv(""), RefusesWith("no row of numbers"));
  EXPECT_THAT(parsingCsv({"\xff\xfe\x31\0", 4}), RefusesWith("UTF-16"));
}

TEST(Csv, WritesTheFewestDigitsThatReadBack) {
  EXPECT_EQ(formatCsv(arrayOf(DataType::F32, {2, 2}, {0.1, -2, 1e20, 1.0 / 3})), "0.1,-2\n1e+20,0.33333334\n");
  EXPECT_EQ(formatCsv(arrayOf(DataType::I32, {2}, {7, -8})), "7\n-8\n");
  const Array awkward = arrayOf(DataType::F64, {1, 3}, {1.234, std::numeric_limits<double>::infinity(), 5e-324});
  EXPECT_EQ(parseCsv(formatCsv(awkward), "a.csv"), awkward);
  const Array likePandas = arrayOf(DataType::F64, {2, 2}, {0, 1, 2.5, 3});
  EXPECT_EQ(parseCsv(formatCsv(likePandas), "a.csv"), likePandas);
}

TEST(Csv, KeepsTextAsText) {
  EXPECT_EQ(csvLine({"a,b", "say \"x\"", "=1+1", "-2.5", "@me", ""}), "\"a,b\",\"say \"\"x\"\"\",'=1+1,-2.5,'@me,\n");
  EXPECT_EQ(csvLine({"\x1b[2J", "a\r\nb", "\t=1"}), "\\x1b[2J,a\\x0d\\x0ab,\"'\t=1\"\n");
}

TEST(Printable, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("é\t中 😀\r\n"), "é\t中 😀\n");
  EXPECT_EQ(printable({"\x1b]0;x\a\r\b\0", 9}), R"(\x1b]0;x\x07\x0d\x08\x00)");
  EXPECT_EQ(printable("\x7f\xc2\x9b\xe2\x80\xae\xe2\x80\xac"), R"(\u007f\u009b\u202e\u202c)");
  EXPECT_EQ(printable("\x9b \xc0\x9b \xed\xa0\x80 \xe4\xb8"), R"(\x9b \xc0\x9b \xed\xa0\x80 \xe4\xb8)");
  EXPECT_EQ(printable("a\nb", LineBreaks::Escape), R"(a\x0ab)");
}

}  // namespace
}  // namespace warpglass::testing
