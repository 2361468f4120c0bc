#include "plan/inputs.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

#include "core/parallel.h"
#include "io/matrix_market.h"
#include "warpglass/array_file.h"

namespace warpglass {
namespace {

constexpr std::int64_t kPiece = 1 << 16;

std::vector<std::int64_t> withoutOnes(std::vector<std::int64_t> shape) {
  std::erase(shape, 1);
  return shape;
}

/// Axes of length 1 do not count, and a table can hold a tensor of more axes with its last axis across.
bool fits(const std::vector<std::int64_t>& file, const TensorInfo& tensor) {
  if (withoutOnes(file) == withoutOnes(tensor.shape())) return true;
  return tensor.axes.size() > 2 &&
         file == std::vector{tensor.elements() / tensor.axes.back().size, tensor.axes.back().size};
}

class ImageMaker {
 public:
  ImageMaker(const Plan& plan, const Context& context) : plan_(plan), context_(context) {
    for (const TensorInfo& tensor : plan.tensors) totalElements_ += static_cast<double>(tensor.elements());
  }

  HostBuffer make(const TensorInfo& tensor, const Inputs& earlier) {
    HostBuffer image = HostBuffer::shareable(tensor.sizeBytes);
    const auto fill = plan_.fills.find(tensor.name);
    if (fill == plan_.fills.end() || tensor.elements() * sizeOf(tensor.type) != tensor.sizeBytes) {
      poison(tensor.type, image);
    }
    if (const auto recipe = plan_.recipes.find(tensor.name); recipe != plan_.recipes.end()) {
      inPieces(tensor, image, std::bind_front(std::cref(recipe->second.make), earlier));
    } else if (fill != plan_.fills.end()) {
      apply(fill->second, tensor, image);
    }
    return image;
  }

 private:
  void poison(DataType type, HostBuffer& image) const {
    const std::vector<std::uint64_t> words(kPiece / sizeof(std::uint64_t), poisonWord(type));
    parallelFor(image.size(), kPiece, [&](std::int64_t begin, std::int64_t end) {
      context_.throwIfStopped();
      std::memcpy(image.data() + begin, words.data(), end - begin);
    });
  }

  template <class Make>
  void inPieces(const TensorInfo& tensor, HostBuffer& image, const Make& make) {
    parallelFor(tensor.elements(), kPiece, [&](std::int64_t begin, std::int64_t end) {
      context_.step(Phase::Inputs, static_cast<double>(doneElements_.fetch_add(end - begin)) / totalElements_);
      std::vector<double> values(end - begin);
      make(begin, std::span(values));
      writeValues(tensor, image.data(), begin, values);
    });
  }

  template <class ValueAt>
  void generate(const TensorInfo& tensor, HostBuffer& image, const ValueAt& valueAt) {
    inPieces(tensor, image, [&](std::int64_t index, std::span<double> values) {
      for (double& value : values) value = valueAt(index++);
    });
  }

  /// Rounding a float is expected, but a user's 2.5 must not quietly become 2.
  static double representable(double value, const TensorInfo& tensor) {
    if (isInteger(tensor.type) && roundTo(tensor.type, value) != value) {
      throw Refusal(
          say("%1 holds %2, which cannot hold the value %3.", tensor.name, nameOf(tensor.type), formatValue(value)),
          Culprit::named(tensor.name));
    }
    return value;
  }

  void apply(const Fill& fill, const TensorInfo& tensor, HostBuffer& image) {
    const auto constant = [&](double value) {
      generate(inStorageOrder(tensor), image, [&](std::int64_t) { return value; });
    };
    switch (fill.kind) {
      case Fill::Kind::Random: {
        const std::uint64_t key = randomKey(plan_.experiment.seed, tensor.name);
        return generate(tensor, image, [&](std::int64_t index) { return randomValue(key, index, tensor.type); });
      }
      case Fill::Kind::Zeros: return constant(0);
      case Fill::Kind::Ones: return constant(1);
      case Fill::Kind::Iota: return generate(tensor, image, [](std::int64_t i) { return static_cast<double>(i); });
      case Fill::Kind::Constant:
        if (fill.values.size() != 1)
          throw Refusal(say("The constant for %1 needs one value.", tensor.name), Culprit::named(tensor.name));
        return constant(representable(fill.values.front(), tensor));
      case Fill::Kind::List: return applyList(fill.values, tensor, image);
      case Fill::Kind::File:
        if (isMatrixMarketFile(fill.path)) {
          throw Refusal(
              say("%1 holds a sparse matrix, and %2 is not one. Give it a .npy or CSV file.", fill.path, tensor.name),
              Culprit::named(tensor.name));
        }
        if (fill.contents) return applyArray(*fill.contents, fill.path, tensor, image);
        return applyArray(readArrayFile(fill.path, [&](const auto& shape) { checkFit(shape, fill.path, tensor); }),
                          fill.path, tensor, image);
    }
  }

  /// A list either passes over the padding, or gives every value in memory up to the last element at least.
  void applyList(const std::vector<double>& list, const TensorInfo& tensor, HostBuffer& image) {
    TensorInfo target = inStorageOrder(tensor);
    const std::int64_t count = std::ssize(list), size = sizeOf(tensor.type), inMemory = tensor.sizeBytes / size;
    if (count != tensor.elements()) {
      if (inMemory == tensor.elements()) {
        throw Refusal(say("The list for %1 has %2 values, but %1 has %3 elements.", tensor.name, count, inMemory),
                      Culprit::named(tensor.name));
      }
      if (count > inMemory || count <= target.byteOffsetOf(tensor.elements() - 1) / size) {
        throw Refusal(say("The list for %1 has %2 values, but %1 has %3 elements, or %4 values with its padding.",
                          tensor.name, count, tensor.elements(), inMemory),
                      Culprit::named(tensor.name));
      }
      target = denseTensor(tensor.name, tensor.type, tensor.role, {{"", count}});
    }
    generate(target, image, [&](std::int64_t index) { return representable(list[index], tensor); });
  }

  void applyArray(const Array& array, const std::string& path, const TensorInfo& tensor, HostBuffer& image) {
    const std::int64_t size = sizeOf(array.type);
    checkFit(array.shape, path, tensor);
    if (array.type == tensor.type) return writeElements(tensor, image.data(), array.bytes.data());
    generate(tensor, image, [&](std::int64_t index) {
      return representable(loadValue(array.type, &array.bytes[index * size]), tensor);
    });
  }

  const Plan& plan_;
  const Context& context_;
  double totalElements_ = 0;
  std::atomic<std::int64_t> doneElements_ = 0;
};

}  // namespace

std::vector<HostBuffer> makeImages(const Plan& plan, const Context& context) {
  ImageMaker maker(plan, context);
  std::vector<HostBuffer> images;
  images.reserve(plan.tensors.size());
  for (const TensorInfo& tensor : plan.tensors) images.push_back(maker.make(tensor, {plan.tensors, images}));
  return images;
}

void checkFit(const std::vector<std::int64_t>& shape, const std::string& path, const TensorInfo& tensor) {
  if (fits(shape, tensor)) return;
  throw Refusal(say("%1 has the shape %2, but %3 has the shape %4.", path, formatShape(shape), tensor.name,
                    formatShape(tensor.shape())),
                Culprit::named(tensor.name));
}

}  // namespace warpglass
