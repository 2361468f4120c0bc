// Whole files, read and written with messages that name the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass {

/// Throws Refusal, also for a file of more than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::int64_t maxBytes);
/// Its first `bytes`, or all of a shorter one. Throws Refusal.
std::string readStartOfFile(const std::filesystem::path& path, std::int64_t bytes);

/// The file that a save to `path` replaces or makes: absolute, and at the end of any links.
std::filesystem::path targetOf(const std::filesystem::path& path);

/// Atomic and durable: whatever happens meanwhile, the file holds all of its old contents or all of the new.
/// Throws Refusal.
void writeFile(const std::filesystem::path& path, std::initializer_list<std::string_view> parts);

/// The same for contents that are made piece by piece. Also throws Stopped, and whatever `produce` does.
using AddBytes = std::function<void(std::string_view)>;
void writeFile(const std::filesystem::path& path, const std::function<void(const AddBytes&)>& produce,
               const std::stop_token& stop);

/// One line of a CSV file, quoted where that is needed. Control characters are spelled out, and text that a
/// spreadsheet would take for a formula gets an apostrophe in front; numbers stay as they are.
std::string csvLine(const std::vector<std::string>& cells);

}  // namespace warpglass
