#include "warpglass/notebook.h"

#include <fcntl.h>
#include <sys/file.h>

#include <random>
#include <thread>

#include "core/descriptor.h"
#include "io/coherence.h"
#include "io/notebook_merge.h"
#include "io/saved_formats.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

/// Scripts read a JSON number as a double, which holds 53 bits.
constexpr EntryKey kLastEntryKey = (EntryKey{1} << 53) - 1;
constexpr int kLastRunNumber = 1'000'000'000;

/// The same whenever this file is read, so that two programs agree on it before either has saved it.
template <class Entry>
void deriveMissingKeys(std::vector<Entry>& entries) {
  for (std::size_t place = 0; place < entries.size(); ++place) {
    if (entries[place].key != 0) continue;
    const std::string contents = codec::serialise(entries[place], codec::Format::Cbor) + std::to_string(place);
    entries[place].key = 1 + static_cast<EntryKey>(std::hash<std::string>()(contents) % kLastEntryKey);
  }
}

template <class Entry>
void appendEntries(std::vector<Entry>& entries, std::vector<Entry>& more) {
  for (Entry& entry : more) entries.emplace_back(std::move(entry)).key = newEntryKey();
}

/// Held while a notebook is read and saved again. The lock is on the folder, since saving replaces the file.
FileDescriptor lockFolderOf(const fs::path& path, const std::stop_token& stop) {
  FileDescriptor folder(::open(targetOf(path).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  while (folder && ::flock(folder.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (stop.stop_requested()) throw Stopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return folder;
}

Notebook readNotebookIfAny(const fs::path& path) {
  std::error_code missing;
  const bool isBlank = fs::is_empty(path, missing) || missing == std::errc::no_such_file_or_directory;
  return isBlank ? Notebook() : readNotebook(path);
}

void replaceNotebook(const fs::path& path, const Notebook& notebook, const std::stop_token& stop) {
  const std::string json = codec::writeDocument(
      codec::Format::PackedJson, [&](const codec::Out& out) { codec::encodeFile(out, kNotebookFile, notebook); });
  if (std::ssize(json) > kMaxNotebookBytes) {
    throw Refusal(say("The notebook %1 would be larger than %2, the most that Warpglass opens. Start another.",
                      path.string(), byteSize(kMaxNotebookBytes)));
  }
  writeFile(path, [&json](const AddBytes& add) { add(json); }, stop);
}

/// A run or a sweep as it always is, with the notebook's own keys among its keys.
template <class Base>
void decodeEntry(const codec::In& in, Base& value, EntryKey& key, codec::Keys keys) {
  keys.emplace_back("key");
  codec::decodeStruct(in, value, keys);
  if (const auto given = in.find("key")) key = given->asInteger(0, kLastEntryKey);
}

}  // namespace

namespace codec {

void encode(const Out& out, const KeptRun& run) {
  encode(out, static_cast<const Result&>(run));
  if (run.key != 0) out.member("key").setInteger(run.key);
  if (run.number != 0) out.member("number").setInteger(run.number);
  if (run.remarks != RunRemarks()) encode(out.member("remarks"), run.remarks);
}

void decode(const In& in, KeptRun& run) {
  Keys keys = keysOf<Result>();
  keys.emplace_back("number");
  keys.emplace_back("remarks");
  decodeEntry<Result>(in, run, run.key, std::move(keys));
  if (const auto given = in.find("number")) run.number = static_cast<int>(given->asInteger(0, kLastRunNumber));
  if (const auto given = in.find("remarks")) decode(*given, run.remarks);
}

void encode(const Out& out, const KeptSweep& sweep) {
  encode(out, static_cast<const Sweep&>(sweep));
  if (sweep.key != 0) out.member("key").setInteger(sweep.key);
}

void decode(const In& in, KeptSweep& sweep) { decodeEntry<Sweep>(in, sweep, sweep.key, keysOf<Sweep>()); }

}  // namespace codec

EntryKey newEntryKey() {
  std::random_device source;
  return std::uniform_int_distribution<EntryKey>(1, kLastEntryKey)(source);
}

Notebook parseNotebook(std::string_view json) {
  Notebook notebook;
  // A key that was ignored would be lost at the next save.
  codec::readDocument(json, codec::Format::PackedJson, codec::UnknownKeys::Refuse,
                      [&](const codec::In& in) { codec::decodeFile(in, kNotebookFile, notebook); });
  for (KeptRun& run : notebook.runs) {
    if (!isCoherent(run)) throw Refusal(say("The sizes in run %1 do not agree.", &run - notebook.runs.data() + 1));
    run.id = 0;
  }
  for (KeptSweep& sweep : notebook.sweeps) {
    if (!isCoherent(sweep))
      throw Refusal(say("The sizes in sweep %1 do not agree.", &sweep - notebook.sweeps.data() + 1));
    for (SweepPoint& point : sweep.points) {
      if (point.result) point.result->id = 0;
    }
  }
  notebook.lastNumber = std::clamp(notebook.lastNumber, 0, kLastRunNumber);
  deriveMissingKeys(notebook.runs);
  deriveMissingKeys(notebook.sweeps);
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
  const FileDescriptor lock = lockFolderOf(path, {});
  replaceNotebook(path, notebook, {});
}

void appendToNotebook(const fs::path& path, Notebook addition, const std::stop_token& stop) {
  const FileDescriptor lock = lockFolderOf(path, stop);
  Notebook notebook = readNotebookIfAny(path);
  appendEntries(notebook.runs, addition.runs);
  appendEntries(notebook.sweeps, addition.sweeps);
  notebook.roofs.merge(addition.roofs);
  replaceNotebook(path, notebook, stop);
}

Notebook updateNotebook(const fs::path& path, Notebook ours, const std::optional<Experiment>& formerDraft) {
  const FileDescriptor lock = lockFolderOf(path, {});
  Notebook merged = mergeNotebooks(readNotebookIfAny(path), std::move(ours), formerDraft);
  replaceNotebook(path, merged, {});
  return merged;
}

}  // namespace warpglass
