#include "check/computation.h"
#include "operations/ladders.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace vector_add_parts {

void describe(Planning& planning) {
  const std::int64_t n = planning.whole("n");
  planning.add(vectorTensor({"a", planning.type()}, n));
  planning.add(vectorTensor({"b", planning.type()}, n));
  planning.add(vectorTensor({"c", planning.type(), Role::Output}, n));
  planning.expect("c", 1, {.addends = {{"a"}, {"b"}}}, computeSumOfTwo);
  planning.countWork(static_cast<double>(n));
}

auto threadForEachElement(const char* file, bool strides = false) {
  return [=](Planning& planning) {
    planning.launch({.file = file,
                     .arguments = planning.arguments({"a", "b", "c", "n"}),
                     .reaches = {{.needed = planning.whole("n"), .outputAxis = 0, .strides = strides}}});
  };
}

void serial(Planning& planning) {
  planning.launch({.file = "vector-add/serial",
                   .arguments = planning.arguments({"a", "b", "c", "n"}),
                   .block = {1},
                   .reaches = {{.strides = true}}});
}

void vectorized(Planning& planning) {
  planning.launch(
      {.file = "vector-add/vectorized",
       .arguments = planning.arguments({"a", "b", "c", "n"}),
       .block = {128},
       .reaches = {{.needed = divideUp(planning.whole("n"), elementsPerChunk(planning.type())), .strides = true}}});
}

}  // namespace vector_add_parts
}  // namespace

Operation vectorAdd() {
  using namespace vector_add_parts;
  return {
      {"vector-add",
       say("Vector addition"),
       say("c = a + b, element by element."),
       {sizeParameter("n", 1000, verbatim("n"), say("The number of elements in each vector.")), typeParameter()}},
      describe,
      {
          sound("guarded", say("One element for each thread; threads past the end do nothing."),
                threadForEachElement("vector-add/guarded")),
          sound("grid-stride", say("Threads step through the data a grid at a time, so any launch works."),
                threadForEachElement("vector-add/grid-stride", true)),
          sound("serial", say("One thread loops over everything."), serial),
          mistaken("thread-only", say("Ignores blockIdx, so every block adds the same first elements."),
                   threadForEachElement("vector-add/thread-only")),
          mistaken("unguarded", say("Has no guard, so the last block runs past the end."),
                   threadForEachElement("vector-add/unguarded")),
          sound("vectorized", say("Each thread moves 16 bytes at a time."), vectorized),
      },
  };
}

}  // namespace warpglass::operations
