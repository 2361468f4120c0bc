// Variants of structs, which are saved under the tag of what they hold.
#include "io/codec.h"

#include "support/running.h"

namespace warpglass::testing {
namespace {

struct Nothing {
  bool operator==(const Nothing&) const = default;
  WARPGLASS_TAG("")
  WARPGLASS_FIELDS()
};

struct Circle {
  int size = 0;

  bool operator==(const Circle&) const = default;
  WARPGLASS_TAG("circle")
  WARPGLASS_FIELDS(size)
};

struct Square {
  int size = 0;

  bool operator==(const Square&) const = default;
  WARPGLASS_TAG("square")
  WARPGLASS_FIELDS(size)
};

using Figure = std::variant<Nothing, Circle, Square>;

struct Drawing {
  int before = 0;
  Figure figure;
  std::vector<Figure> more;

  bool operator==(const Drawing&) const = default;
  WARPGLASS_FIELDS(before, figure, more)
};

Drawing parseDrawing(std::string_view json) {
  return codec::deserialise<Drawing>(json, codec::Format::Json, codec::UnknownKeys::Refuse);
}

TEST(TaggedVariant, ReadsBackAsTheSameAlternativeInEveryFormat) {
  for (const codec::Format format : {codec::Format::Json, codec::Format::PackedJson, codec::Format::Cbor}) {
    for (const Figure& figure : {Figure(), Figure(Circle{3}), Figure(Square{3}), Figure(Square{})}) {
      const Drawing drawing{1, figure, {Square{2}, Nothing{}, Circle{}}};
      EXPECT_EQ(codec::deserialise<Drawing>(codec::serialise(drawing, format), format), drawing);
    }
  }
}

TEST(TaggedVariant, IsSavedUnderItsTagAndNotItsName) {
  EXPECT_EQ(codec::serialise(Drawing{1, Square{2}, {Circle{3}, Nothing{}}}, codec::Format::PackedJson),
            R"({"before":1,"square":{"size":2},"more":[{"circle":{"size":3}},{}]})"
            "\n");
  EXPECT_EQ(parseDrawing(R"({"circle": null, "square": {}})"), (Drawing{0, Square{}}));
}

TEST(TaggedVariant, RefusesTwoAlternativesAndAnUnknownOne) {
  EXPECT_THAT([] { parseDrawing(R"({"circle": {}, "square": {}})"); }, RefusesWith("At square", "circle"));
  EXPECT_THAT([] { parseDrawing(R"({"figure": {}})"); }, RefusesWith("before, circle, square, more"));
  EXPECT_THAT([] { parseDrawing(R"({"more": [{"oval": {}}]})"); }, RefusesWith("more[0].oval"));
}

}  // namespace
}  // namespace warpglass::testing
