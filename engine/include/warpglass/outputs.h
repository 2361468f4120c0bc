// Whether the files that a command is to write can be written, and would cost nothing of the user's.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "warpglass/fields.h"

namespace warpglass {

enum class FileType { Png, Svg, Pdf, Csv, Npy, Experiment, Notebook, Lesson, Source, Exercise, Feedback, Marks };
/// The usual ending of its name.
WARPGLASS_NAMES(FileType, "png", "svg", "pdf", "csv", "npy", "json", "warpglass", "lesson", "cu", "exercise", "html",
                "json")

/// Stands near the start of a page of feedback and of a file of marks, which are known by it.
constexpr const char* kMarkingSignature = "warpglass-marking";

/// Whether a view can be exported as it.
constexpr bool isExportType(FileType type) { return type <= FileType::Csv; }

/// What the ending of a name promises, in either case.
std::optional<FileType> typeByName(const std::filesystem::path& path);

struct OutputFile {
  std::filesystem::path path;  ///< An empty one was not asked for, and is passed over.
  FileType type = FileType::Csv;
};

/// Throws a Refusal for an output that cannot be written, or that would replace a file of another type, one of the
/// `inputs` or another output, by whatever link or spelling. An earlier file of its own type may be replaced.
void checkOutputFiles(const std::vector<OutputFile>& outputs, const std::vector<std::filesystem::path>& inputs);

}  // namespace warpglass
