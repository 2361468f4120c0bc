#include "warpglass/notebook.h"

#include <fcntl.h>
#include <sys/file.h>

#include "core/descriptor.h"
#include "io/codec.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

constexpr codec::FileKind kNotebookFile{.format = "warpglass-notebook", .version = 1, .mustDeclare = true};
constexpr std::int64_t kMaxNotebookBytes = std::int64_t{1} << 30;

/// Whether the parts of a run fit together as the views take for granted.
bool isCoherent(const Result& run) {
  const auto hasWholeMap = [](const Check& check) {
    const ErrorMap& map = check.overview;
    return map.width >= 0 && map.height >= 0 && std::int64_t{map.width} * map.height == std::ssize(map.levels);
  };
  const auto hasElements = [](const TensorInfo& tensor) {
    return std::ranges::all_of(tensor.axes, [](const Axis& axis) { return axis.size > 0; }) &&
           tensor.elements() <= kMaxElements;
  };
  return std::ranges::all_of(run.checks, hasWholeMap) && std::ranges::all_of(run.tensors, hasElements) &&
         (run.launches.empty() || (run.mainLaunch >= 0 && run.mainLaunch < std::ssize(run.launches)));
}

bool isCoherent(const Sweep& sweep) {
  return !sweep.axes.empty() && sweep.axes.size() <= kMaxSweepAxes && sweep.size() > 0 &&
         sweep.size() <= kMaxSweepPoints && sweep.points.size() <= sweep.size() &&
         std::ranges::all_of(sweep.points,
                             [](const SweepPoint& point) { return !point.result || isCoherent(*point.result); });
}

template <class T>
void append(std::vector<T>& list, std::vector<T>& more) {
  std::ranges::move(more, std::back_inserter(list));
}

}  // namespace

Notebook parseNotebook(std::string_view json) {
  Notebook notebook;
  // A key that was ignored would be lost at the next save.
  codec::readDocument(json, codec::Format::PackedJson, codec::UnknownKeys::Refuse,
                      [&](const codec::In& in) { codec::decodeFile(in, kNotebookFile, notebook); });
  for (Result& run : notebook.runs) {
    if (!isCoherent(run)) throw Refusal(say("The sizes in run %1 do not agree.", &run - notebook.runs.data() + 1));
    run.id = 0;
  }
  for (Sweep& sweep : notebook.sweeps) {
    if (!isCoherent(sweep))
      throw Refusal(say("The sizes in sweep %1 do not agree.", &sweep - notebook.sweeps.data() + 1));
    for (SweepPoint& point : sweep.points) {
      if (point.result) point.result->id = 0;
    }
  }
  return notebook;
}

Notebook readNotebook(const fs::path& path) {
  const std::string json = readFile(path, kMaxNotebookBytes);
  try {
    return parseNotebook(json);
  } catch (const Refusal& refusal) {
    throw Refusal(say("Cannot open the notebook %1, which is left as it is. %2", path.string(), refusal.message()));
  }
}

void writeNotebook(const fs::path& path, const Notebook& notebook) {
  const std::string json = codec::writeDocument(
      codec::Format::PackedJson, [&](const codec::Out& out) { codec::encodeFile(out, kNotebookFile, notebook); });
  if (std::ssize(json) > kMaxNotebookBytes) {
    throw Refusal(say("The notebook %1 would be larger than %2, the most that Warpglass opens. Start another.",
                      path.string(), byteSize(kMaxNotebookBytes)));
  }
  writeFile(path, {json});
}

void appendToNotebook(const fs::path& path, Notebook addition) {
  // The lock is on the folder, since saving replaces the file.
  const FileDescriptor folder(::open(fs::absolute(path).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder) TEMP_FAILURE_RETRY(::flock(folder.number(), LOCK_EX));

  std::error_code missing;
  Notebook notebook =
      fs::is_empty(path, missing) || missing == std::errc::no_such_file_or_directory ? Notebook() : readNotebook(path);
  append(notebook.runs, addition.runs);
  append(notebook.sweeps, addition.sweeps);
  notebook.roofs.merge(addition.roofs);
  writeNotebook(path, notebook);
}

}  // namespace warpglass
