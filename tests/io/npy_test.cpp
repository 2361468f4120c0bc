#include "io/array_formats.h"
#include "support/arrays.h"
#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/array_file.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;

std::string npyFile(const std::string& type, const std::string& shape, const std::string& data, bool fortran = false) {
  const std::string header =
      "{'descr': " + type + ", 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }\n";
  return std::string(kNpyMagic) + std::string{1, 0, static_cast<char>(header.size()), 0} + header + data;
}

auto parsingNpy(const std::string& bytes) {
  return [=] { parseNpy(bytes, "a.npy"); };
}

TEST(Npy, ReadsBackEveryTypeThatItWrites) {
  const ScratchFolder folder;
  for (const std::string_view name : namesOf(DataType{})) {
    const DataType type = *fromName<DataType>(name);
    const std::vector<double> values{0, 1, 2, 3, 4, 96};
    writeArrayFile(folder / "a.npy", arrayOf(type, {2, 3}, values));
    EXPECT_EQ(readArrayFile(folder / "a.npy"), arrayOf(type == DataType::BF16 ? DataType::F32 : type, {2, 3}, values));
  }
}

TEST(Npy, WritesTheHeaderThatNumPyDoes) {
  const std::string header = npyHeader({DataType::F32, {5}});
  EXPECT_EQ(header.size(), 128);
  EXPECT_THAT(header.substr(10), ::testing::StartsWith("{'descr': '<f4', 'fortran_order': False, 'shape': (5,), } "));
  EXPECT_EQ(header.back(), '\n');
}

TEST(Npy, PutsFortranOrderRight) {
  const std::string data{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  EXPECT_THAT(numbersIn(parseNpy(npyFile("'|u1'", "(2, 3, 2)", data, true), "a.npy")),
              ElementsAre(1, 7, 3, 9, 5, 11, 2, 8, 4, 10, 6, 12));
}

TEST(Npy, ConvertsOtherNumericTypes) {
  EXPECT_EQ(parseNpy(npyFile("'>i2'", "(2,)", "\xff\xfe\x01\x02"), "a.npy"), arrayOf(DataType::I32, {2}, {-2, 258}));
  EXPECT_EQ(parseNpy(npyFile("'<u2'", "(1L,)", "\xff\xfe"), "a.npy"), arrayOf(DataType::U32, {1}, {0xfeff}));
  EXPECT_EQ(parseNpy(npyFile("'>f4'", "()", {0x40, 0x20, 0, 0}), "a.npy"), arrayOf(DataType::F32, {1}, {2.5}));
  EXPECT_EQ(parseNpy(npyFile("'|b1'", "(2,)", {1, 0}), "a.npy"), arrayOf(DataType::U8, {2}, {1, 0}));
}

TEST(Npy, RefusesATruncatedFileWithBothSizes) {
  const std::string whole = npyFile("'<f4'", "(2, 3)", std::string(24, '\0'));
  EXPECT_THAT(parsingNpy(whole.substr(0, whole.size() - 4)), RefusesWith("a.npy is truncated", "2 × 3", "24", "20"));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(parsingNpy(whole.substr(0, size)), RefusesWith("a.npy"));
  }
}

TEST(Npy, NamesWhatItCannotRead) {
  EXPECT_THAT(parsingNpy(npyFile("'<c8'", "(1,)", "12345678")), RefusesWith("c8", "astype"));
  EXPECT_THAT(parsingNpy(npyFile("'|O'", "(1,)", "12345678")), RefusesWith("not real numbers"));
  EXPECT_THAT(parsingNpy(npyFile("[('x', '<f4')]", "(1,)", "1234")), RefusesWith("named fields"));
  EXPECT_THAT(parsingNpy(npyFile("'<f4'", "(0, 3)", "")), RefusesWith("0 × 3"));
  EXPECT_THAT(parsingNpy(npyFile("'<f4'", "(-1,)", "")), RefusesWith("shape"));
  EXPECT_THAT(parsingNpy(npyFile("'<f4'", "(4294967296, 4294967296)", "")), RefusesWith("4294967296"));
  EXPECT_THAT(parsingNpy("1,2,3\n"), RefusesWith("not a .npy file"));
}

TEST(Npy, AFileOfTheWrongShapeIsRefusedFromItsHeader) {
  const ScratchFolder folder;
  // With the values read first, the message would be that they are missing.
  const std::string path = folder.write("a.npy", npyFile("'<f4'", "(20000, 30000)", ""));
  Experiment experiment = quick("vector-add", "guarded", {{"n", 4}});
  experiment.inputs["a"] = parseFill('@' + path);
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("20000 × 30000, but a has the shape 4"));
}

}  // namespace
}  // namespace warpglass::testing
