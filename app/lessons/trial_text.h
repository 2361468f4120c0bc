// A lesson's "run:" and "exec:" lines, with the fenced blocks before them.
#pragma once

#include "lessons/entries.h"
#include "lessons/lesson.h"

namespace warpglass::lessons {

struct Block {
  std::string language, fileName;  ///< The words after its opening fence. Both may be empty.
  std::string text;
};

// Paths start from `folder`. Both throw Refusal.
Trial parseRunLine(const std::string& arguments, const std::vector<Block>& blocks, const std::filesystem::path& folder);
Trial parseExecLine(const std::string& arguments, const std::vector<Block>& blocks,
                    const std::filesystem::path& folder);

struct TrialText {
  std::string blocks, key, arguments;
};

/// Without its claims. Throws a Refusal for a program with a file that is not text.
TrialText formatTrial(const Trial& trial);

}  // namespace warpglass::lessons
