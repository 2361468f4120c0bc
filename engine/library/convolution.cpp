#include "library/convolution.h"

#include <algorithm>
#include <vector>

namespace warpglass::library {
namespace {

/// One group's product. Its rows are filters, its columns are output positions, and its terms go tap by tap.
class GroupProduct {
 public:
  GroupProduct(const ConvCall& call, const ConvTensors& tensors, int group)
      : call_(call),
        tensors_(tensors),
        channels_(call.c / call.groups),
        firstChannel_(group * channels_),
        firstFilter_(std::int64_t{group} * (call.k / call.groups)) {}

  void loadFilter(std::int64_t filter, std::int64_t firstTerm, std::span<double> values) const {
    byTaps(firstTerm, values, [&](std::int64_t down, std::int64_t across, std::int64_t channel, std::span<double> run) {
      if (call_.flipFilter) {
        down = call_.r - 1 - down;
        across = call_.s - 1 - across;
      }
      tensors_.filter.channels(firstFilter_ + filter, channel, down, across).load(0, 0, run);
    });
  }

  void loadPatch(std::int64_t position, std::int64_t firstTerm, std::span<double> values) const {
    const Place out = placeOf(position);
    byTaps(firstTerm, values, [&](std::int64_t down, std::int64_t across, std::int64_t channel, std::span<double> run) {
      const std::int64_t row = out.row * call_.strideH + down * call_.dilationH - call_.padH;
      const std::int64_t column = out.column * call_.strideW + across * call_.dilationW - call_.padW;
      if (row < 0 || row >= call_.h || column < 0 || column >= call_.w) {
        std::ranges::fill(run, 0);
      } else {
        tensors_.x.channels(out.image, firstChannel_ + channel, row, column).load(0, 0, run);
      }
    });
  }

  void store(std::int64_t filter, std::int64_t position, std::span<double> sums) const {
    const Place out = placeOf(position);
    const auto runOf = [&](const Tensor4& tensor) {
      return tensor.channels(out.image, firstFilter_ + filter, out.row, out.column);
    };
    const auto addFrom = [&](double factor, const Tensor4& tensor) {
      if (factor == 0 || !tensor.first) return;
      std::vector<double> terms(sums.size());
      runOf(tensor).load(0, 0, terms);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * terms[i];
    };
    for (double& sum : sums) sum *= call_.alpha;
    addFrom(call_.beta, tensors_.z);
    addFrom(1, tensors_.bias);
    for (double& sum : sums) sum = tensors_.relu && sum < 0 ? 0 : sum;
    runOf(tensors_.y).store(0, 0, sums);
  }

 private:
  struct Place {
    std::int64_t image, row, column;
  };

  Place placeOf(std::int64_t position) const {
    return {position / call_.q / call_.p, position / call_.q % call_.p, position % call_.q};
  }

  template <class Load>
  void byTaps(std::int64_t term, std::span<double> values, const Load& load) const {
    for (std::int64_t tap = term / channels_, channel = term % channels_; !values.empty(); ++tap, channel = 0) {
      const auto length = std::min<std::size_t>(values.size(), channels_ - channel);
      load(tap / call_.s, tap % call_.s, channel, values.first(length));
      values = values.subspan(length);
    }
  }

  const ConvCall& call_;
  const ConvTensors& tensors_;
  std::int64_t channels_, firstChannel_, firstFilter_;
};

}  // namespace

Tensor4::Extents Tensor4::packedStrides(const Extents& sizes, ConvLayout layout) {
  const auto [images, channels, height, width] = sizes;
  return layout == ConvLayout::Nhwc ? Extents{height * width * channels, 1, width * channels, channels}
                                    : Extents{channels * height * width, height * width, width, 1};
}

Matrix Tensor4::channels(std::int64_t image, std::int64_t channel, std::int64_t row, std::int64_t column) const {
  const std::int64_t offset = image * strides[0] + channel * strides[1] + row * strides[2] + column * strides[3];
  const std::int64_t bytes = sizeOf(type);
  return {.type = type, .first = first + offset * bytes, .downBytes = strides[1] * bytes};
}

void convolve(const ConvCall& call, const ConvTensors& tensors, Precision precision, const Context& context) {
  for (int group = 0; group < call.groups; ++group) {
    const GroupProduct parts(call, tensors, group);
    multiply({.rows = call.k / call.groups,
              .columns = std::int64_t{call.n} * call.p * call.q,
              .terms = std::int64_t{call.c / call.groups} * call.r * call.s,
              .precision = precision,
              .left = {true, std::bind_front(&GroupProduct::loadFilter, &parts)},
              .right = {true, std::bind_front(&GroupProduct::loadPatch, &parts)},
              .store = std::bind_front(&GroupProduct::store, &parts)},
             context);
  }
}

}  // namespace warpglass::library
