#include "estimate/rates.h"

#include <map>

#include "core/strings.h"

namespace warpglass {
std::string_view h100Rates();
std::string_view h200Rates();
}  // namespace warpglass

namespace warpglass::estimate {
namespace {

/// From NVIDIA's data sheets, and the table of throughputs in its programming guide.
struct Published {
  std::string_view card;
  double clockGhz, dramGbs;
  double f32Lanes, f64Lanes;  ///< In a multiprocessor.
  double tensorFlops;         ///< Of a multiprocessor in a cycle: dense, in f16 with f32 sums, and through mma.sync.
  double linkGbs;             ///< One way.
};
constexpr std::array kPublished{
    Published{"b200", 1.965, 8000, 128, 64, 4096, 63},   Published{"a100", 1.41, 2039, 64, 32, 2048, 31.5},
    Published{"t4", 1.59, 320, 64, 2, 1024, 15.75},      Published{"rtx3090", 1.695, 936, 128, 2, 512, 31.5},
    Published{"rtx4090", 2.52, 1008, 128, 2, 512, 31.5}, Published{"rtx5090", 2.407, 1792, 128, 2, 512, 63},
};
constexpr Published kPublishedH100{"h100", 1.98, 3352, 128, 64, 4096, 63};
constexpr double kFlopsOfTensorStep = 2 * 16 * 8 * 16, kFlopsOfTensorF64Step = 2 * 8 * 8 * 4;

/// What is not published is taken to be as on the H100: the same in cycles, and the same share of a peak.
Rates scaledFromH100(const Published& published) {
  Rates rates = parseRates(h100Rates());
  const DeviceLimits &own = findCard(published.card).limits, &h100 = findCard(kPublishedH100.card).limits;
  const auto scale = [](double factor, auto&... each) { ((each *= factor), ...); };
  const double slower = kPublishedH100.clockGhz / published.clockGhz;
  rates.clockGhz = published.clockGhz;
  scale(kPublishedH100.f32Lanes / published.f32Lanes, rates.f32, rates.half);
  scale(kPublishedH100.f64Lanes / published.f64Lanes, rates.f64, rates.tensorF64);
  rates.tensor = std::max(rates.tensor, kSchedulers * kFlopsOfTensorStep / published.tensorFlops);
  if (own.computeCapability == 75) scale(2, rates.pass, rates.shuffle);  // Its port is half as wide.
  scale(slower, rates.blockStartNs, rates.atomicTurnNs, rates.floatTurnNs);
  scale(slower * h100.multiprocessors / own.multiprocessors, rates.l2ReadSectorPs, rates.l2ReadLinePs,
        rates.l2WriteSectorPs, rates.l2WriteLinePs, rates.l2AtomicSectorPs);
  scale(static_cast<double>(own.l2Bytes) / static_cast<double>(h100.l2Bytes), rates.l2KeptMb, rates.l2DirtyMb);
  scale(published.dramGbs / kPublishedH100.dramGbs, rates.dramReadGbs, rates.dramWriteGbs);
  scale(kPublishedH100.dramGbs / published.dramGbs, rates.dramLonelyPs);
  scale(published.linkGbs / kPublishedH100.linkGbs, rates.pinnedGbs);
  rates.pageableUploadGbs = std::min(rates.pageableUploadGbs, rates.pinnedGbs);
  rates.pageableDownloadGbs = std::min(rates.pageableDownloadGbs, rates.pinnedGbs);
  return rates;
}

}  // namespace

std::map<std::string_view, double*> namedRates(Rates& rates) {
  const std::vector<std::string_view> names = splitAt(Rates::fieldNames, ',');
  std::map<std::string_view, double*> named;
  std::apply([&](auto&... each) { (named.emplace(trimmed(names[named.size()]), &each), ...); }, rates.fields());
  return named;
}

Rates parseRates(std::string_view text) {
  Rates rates;
  const auto named = namedRates(rates);
  for (const std::string_view line : splitAt(text, '\n')) {
    if (!line.empty() && !line.starts_with('#')) {
      const std::string_view value = after(line, " ");
      std::from_chars(value.begin(), value.end(), *named.at(before(line, " ")));
    }
  }
  return rates;
}

const Rates& ratesOf(const Card& card) {
  static const auto kAll = [] {
    std::map<std::string_view, Rates> all{{"h100", parseRates(h100Rates())}, {"h200", parseRates(h200Rates())}};
    for (const Published& published : kPublished) all[published.card] = scaledFromH100(published);
    return all;
  }();
  return kAll.at(card.id);
}

Roofs roofsOf(const Card& card) {
  const Rates& rates = ratesOf(card);
  const double steps = kSchedulers * card.limits.multiprocessors * rates.clockGhz, multiplyAdd = 2 * kWarpSize;
  return {2 / (1 / rates.dramReadGbs + 1 / rates.dramWriteGbs) / (1 + rates.dramTurnShare / 2),
          {{"f32", steps * multiplyAdd / rates.f32},
           {"f16", steps * kFlopsOfTensorStep / rates.tensor},
           {"f64", steps * std::max(multiplyAdd / rates.f64, kFlopsOfTensorF64Step / rates.tensorF64)}}};
}

}  // namespace warpglass::estimate
