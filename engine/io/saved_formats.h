// The two formats of our own: what they call themselves, how large they may be, and a notebook's entries.
#pragma once

#include "io/codec.h"

namespace warpglass {

struct KeptRun;
struct KeptSweep;

namespace codec {
void encode(const Out& out, const KeptRun& run);
void decode(const In& in, KeptRun& run);
void encode(const Out& out, const KeptSweep& sweep);
void decode(const In& in, KeptSweep& sweep);
}  // namespace codec

constexpr codec::FileKind kExperimentFile{.format = "warpglass-experiment", .version = 2, .mustDeclare = false};
constexpr std::int64_t kMaxExperimentBytes = std::int64_t{64} << 20;

constexpr codec::FileKind kNotebookFile{.format = "warpglass-notebook", .version = 2, .mustDeclare = true};
constexpr std::int64_t kMaxNotebookBytes = std::int64_t{1} << 30;

}  // namespace warpglass
