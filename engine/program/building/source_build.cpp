#include "program/building/source_build.h"

#include <fmt/format.h>

#include <atomic>
#include <functional>
#include <future>
#include <set>
#include <thread>

#include "compiler/cuda12.h"
#include "compiler/source_text.h"
#include "compiler/toolkit.h"
#include "core/disk_cache.h"
#include "core/packing.h"
#include "core/sandbox.h"
#include "core/strings.h"
#include "io/included_files.h"
#include "program/building/build_findings.h"
#include "program/building/built_program.h"
#include "program/building/library_stubs.h"
#include "program/building/nvcc_command.h"
#include "program/building/stage.h"
#include "program/limits.h"
#include "warpglass/program_files.h"

namespace warpglass::program {
namespace {

constexpr std::array kCodeOptions{"std",
                                  "use_fast_math",
                                  "fmad",
                                  "ftz",
                                  "prec-div",
                                  "prec-sqrt",
                                  "maxrregcount",
                                  "default-stream",
                                  "rdc",
                                  "O0",
                                  "O1",
                                  "O2",
                                  "O3"};

bool isPlainWord(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) || contains("_+-.=", std::string(1, static_cast<char>(letter)));
  });
}

/// nvcc passes its arguments through a shell, and some of its options start other programs.
void checkOptions(const UserProgram& program) {
  for (const std::string_view option : program.nvccOptions) {
    const std::string_view name = before(option.substr(option.starts_with("--") ? 2 : option.starts_with('-')), "=");
    if (option.starts_with('-') && isPlainWord(option) && std::ranges::count(kCodeOptions, name) > 0) continue;
    throw Refusal(
        say("“%1” is not among the options of nvcc that can be given here: %2. For others, use "
            "warpglass-cli build.",
            option, listOf(kCodeOptions, [](const char* known) { return std::string("-") + known; })));
  }
  for (const std::string& library : program.libraries) {
    if (!isPlainWord(library)) throw Refusal(say("“%1” is not the name of a library.", library));
  }
  for (const auto& [name, value] : program.defines) {
    if (!isIdentifier(before(name, "("))) throw Refusal(say("“%1” cannot be a macro's name.", name), Culprit::Define);
  }
}

/// As GCC reads a file of arguments.
std::string responseFile(const Words& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    for (const char letter : argument) text.append(1, '\\').append(1, letter);
    text += '\n';
  }
  return text;
}

/// The files of a rule that nvcc -MD wrote, which has one on each line.
std::vector<fs::path> prerequisitesIn(std::string_view rule) {
  std::vector<fs::path> files;
  for (std::string_view line : splitAt(after(rule, " : "), '\n')) {
    if (line.ends_with('\\')) line.remove_suffix(1);
    std::string name(trimmed(line));
    std::erase(name, '\\');
    if (!name.empty()) files.emplace_back(name);
  }
  return files;
}

class SourceBuilder {
 public:
  SourceBuilder(UserProgram program, const BuildTarget& target, const Context& context)
      : program_(withAllThatIsStaged(std::move(program))), target_(target), context_(context) {}

  SourceBuild build() {
    Words key = commonKey();
    for (const SourceFile* unit : units_) key += {unit->name, unit->text};
    key += program_.libraries;
    for (const fs::path& library : libraries()) key.push_back(identityOf(library));
    if (std::optional<CacheEntry> entry = cache_.find(key)) {
      return withWarnings({std::move(entry->parts["executable"]), unpackedRecords(entry->parts["records"])});
    }

    prepareStage();
    SourceBuild built = attempt();
    if (wantsRelocatable_ && !std::exchange(relocatable_, true)) built = attempt();
    if (hasError(built.findings)) return built;

    CacheEntry entry{{{"executable", built.executable}, {"records", ""}}};
    for (const Object& object : objects_) {
      if (!object.provenance) return withWarnings(std::move(built));
      entry.provenance.digests.insert(object.provenance->digests.begin(), object.provenance->digests.end());
      entry.parts["records"] += packedRecord(object.record);
    }
    // Nobody knows which files the user's libraries are, so with those it is linked anew.
    if (std::ranges::all_of(program_.libraries, isNvidiaLibrary)) cache_.store(key, entry);
    return withWarnings(std::move(built));
  }

 private:
  struct Object {
    Ending ending;
    UnitRecord record;
    std::optional<Provenance> provenance;
  };

  /// Headers are read where they lie, unless one differs from its file. Then all are staged, since a header that was
  /// found in both places would be included twice.
  UserProgram withAllThatIsStaged(UserProgram program) {
    const std::vector<const SourceFile*> units = unitsOf(program);
    stagesHeaders_ = program.confined || std::ranges::any_of(program.files, [&](const SourceFile& file) {
                       return std::ranges::count(units, &file) == 0 && readOwnFile(file.name) != file.text;
                     });
    if (stagesHeaders_ && !program.confined) attachHeaders(program);
    return program;
  }

  bool isStaged(const SourceFile& file) const { return stagesHeaders_ && std::ranges::count(units_, &file) == 0; }

  std::vector<fs::path> libraries() const {
    std::vector<fs::path> all = target_.libraries;
    if (target_.alwaysLoaded) all.push_back(*target_.alwaysLoaded);
    return all;
  }

  Words commonKey() const {
    Words key = Words{"program",
                      std::string(cuda12Header()),
                      program_.confined ? "" : fs::current_path().string(),
                      target_.isSimulator ? "simulator" : "gpu",
                      packed(program_.includeFolders),
                      nvccIdentity()} +
                codeOptions() + hostOptions() + macros();
    key.insert(key.end(), target_.headerFolders.begin(), target_.headerFolders.end());
    for (const SourceFile& file : program_.files) {
      if (isStaged(file)) key += {file.name, file.text};
    }
    return key;
  }

  /// Hopper's own instructions need sm_90a, whose code runs on no other card.
  std::string architecture() const {
    const auto usesHopper = [](const SourceFile& file) {
      return contains(file.text, "wgmma.") || contains(file.text, "setmaxnreg.");
    };
    const bool isSpecific = target_.computeCapability == 90 && std::ranges::any_of(program_.files, usesHopper);
    return std::to_string(target_.computeCapability) + (isSpecific ? "a" : "");
  }

  Words codeOptions() const {
    return Words{fmt::format("-gencode=arch=compute_{0},code=[sm_{0},compute_{0}]", architecture()),
                 "--extended-lambda", "--expt-relaxed-constexpr", "-Xcompiler", "-fopenmp"} +
           NvccCommand(program_.nvccOptions).without({"-rdc"}).options();
  }

  Words macros() const {
    Words words;
    words.reserve(program_.defines.size());
    for (const auto& [name, value] : program_.defines) words.push_back(fmt::format("-D{}={}", name, value));
    return words;
  }

  void prepareStage() {
    stage_.emplace(program_);
    stage_->folder().write("cuda_runtime.h", toolkit_.runtimeHeader());
    stage_->folder().write(kCuda12HeaderName, cuda12Header());
    for (const SourceFile& file : program_.files) {
      std::error_code leftToCompiler;
      fs::create_directories(stage_->placeOf(file.name).parent_path(), leftToCompiler);
      if (isStaged(file)) stage_->put(file);
    }
  }

  const fs::path& work() const { return stage_->folder().path(); }

  FinishedProcess run(const Words& command) const {
    ProcessOptions options{.command = command,
                           .variables = toolkit_.host.addedTo({{"TMPDIR", work()}, {"LC_ALL", "C"}}),
                           .folder = stage_->here(),
                           .limits = compilersLimits(program_.confined),
                           .scratch = work()};
    if (!program_.confined) return runToEnd(options, context_.stop);
    Sandbox sandbox{.readable = toolkit_.folders(), .writable = {work()}};
    for (const fs::path& library : libraries()) sandbox.readable.push_back(library);
    for (const fs::path& folder : target_.headerFolders) sandbox.readable.push_back(folder);
    return runToEnd(sandbox.confine(options), context_.stop);
  }

  SourceBuild attempt() {
    compileAll();
    SourceBuild built;
    for (const Object& object : objects_) {
      built.units.push_back(object.record);
      wantsRelocatable_ |= needsRelocatableCode(object.record.log);
      if (object.ending.succeeded()) continue;
      std::ranges::move(compilersFindings(object.record, object.ending), std::back_inserter(built.findings));
    }
    if (hasError(built.findings) || (wantsRelocatable_ && !relocatable_)) return built;
    const FinishedProcess linker = link();
    built.findings = linkersFindings(linker.output, linker.ending, built.units);
    if (!hasError(built.findings)) built.executable = stage_->folder().read("program");
    return built;
  }

  static SourceBuild withWarnings(SourceBuild built) {
    for (const UnitRecord& unit : built.units) {
      for (Finding& warning : compilersFindings(unit, {})) {
        const auto isSame = [&](const Finding& other) {
          return other.file == warning.file && other.line == warning.line && other.message == warning.message;
        };
        warning.severity = Severity::Advice;
        if (std::ranges::none_of(built.findings, isSame)) built.findings.push_back(std::move(warning));
      }
    }
    return built;
  }

  void compileAll() {
    objects_.assign(units_.size(), {});
    std::atomic<std::size_t> next = 0, done = 0;
    const auto compileSome = [&] {
      for (std::size_t index = 0; (index = next++) < units_.size();) {
        objects_[index] = objectOf(index);
        context_.step(Phase::Compile, static_cast<double>(++done) / static_cast<double>(units_.size() + 1));
      }
    };
    // Each keeps two compilers busy.
    const std::size_t workers = std::clamp<std::size_t>(std::thread::hardware_concurrency() / 2, 1, units_.size());
    std::vector<std::future<void>> others;
    while (others.size() + 1 < workers) others.push_back(std::async(std::launch::async, compileSome));
    compileSome();
    for (std::future<void>& other : others) other.get();
  }

  static std::string objectName(std::size_t index) { return fmt::format("unit{}.o", index); }

  Object objectOf(std::size_t index) const {
    const Words key = commonKey() + Words{objectName(index), units_[index]->name, units_[index]->text,
                                          relocatable_ ? "relocatable" : "whole"};
    if (std::optional<CacheEntry> entry = cache_.find(key)) {
      stage_->folder().write(objectName(index), entry->parts["object"]);
      return {{}, unpackedRecords(entry->parts["record"]).at(0), entry->provenance};
    }
    Object object = compile(index);
    if (object.ending.succeeded() && object.provenance) {
      cache_.store(key,
                   {{{"object", stage_->folder().read(objectName(index))}, {"record", packedRecord(object.record)}},
                    *object.provenance});
    }
    return object;
  }

  /// The host's preprocessor gets the user's words in a file, where no shell reads them.
  Words preprocessorOptions(const SourceFile& unit) const {
    Words words = macros();
    const auto search = [&](const char* option, const fs::path& folder) {
      if (stagesHeaders_) words += {option, stage_->placeOf(folder / ".")};
      if (!program_.confined) words += {option, fs::current_path() / folder};
    };
    search("-iquote", fs::path(unit.name).parent_path());
    for (const std::string& folder : program_.includeFolders) search("-I", folder);
    // conda keeps cuDNN's headers apart from the rest.
    words += {"-idirafter", toolkit_.root / "include"};
    for (const fs::path& folder : target_.headerFolders) words += {"-idirafter", folder};
    for (const fs::path& start : {stage_->here() / "", fs::current_path() / ""}) {
      words.push_back(fmt::format("-fmacro-prefix-map={}=", start.string()));
    }
    words.push_back(fmt::format("-fmacro-prefix-map={}=/", stage_->placeOf("/").string()));
    return words;
  }

  /// What is compiled is a copy under a plain name, which says where its text comes from.
  Object compile(std::size_t index) const {
    const SourceFile& unit = *units_[index];
    const auto began = Provenance::Time::clock::now();
    const std::string stem = fmt::format("unit{}", index), source = stem + fs::path(unit.name).extension().string();
    const fs::path scratch = work() / (stem + (relocatable_ ? "-relocatable" : "-whole"));
    std::string_view text = unit.text;
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    stage_->folder().write(source, fmt::format("#line 1 \"{}\"\n{}\n", unit.name, text));
    stage_->folder().write(stem + ".options", responseFile(preprocessorOptions(unit)));

    const fs::path options = (work() / (stem + ".options")).lexically_relative(stage_->here());
    Words arguments = codeOptions() + Words{"-I", work(), "-Xcompiler", "@" + options.string(), work() / source};
    if (relocatable_) arguments.emplace_back("-rdc=true");
    const Words forObject{"-o", work() / objectName(index), "-MD", "-MF", work() / (stem + ".d")};
    const auto runNvcc = [this](const Words& words) { return run(Words{toolkit_.nvcc} + words); };
    Object object;
    if (source.ends_with(".cu")) {
      CompiledUnit compiled = compileCudaUnit({runNvcc, arguments, forObject, scratch, target_.isSimulator});
      object = {compiled.ending, std::move(compiled.record)};
    } else {
      FinishedProcess compiler = runNvcc(arguments + forObject + hostOptions() + Words{"-c"});
      object = {compiler.ending, {.log = std::move(compiler.output)}};
    }

    std::vector<fs::path> read = prerequisitesIn(stage_->folder().read(stem + ".d"));
    // The rule is missing when the preprocessor failed.
    if (read.empty()) read = headersInSight();
    object.record.files = ownFilesAmong(read, unit);
    object.provenance = Provenance::of(dependenciesOf(read, object.record), began);
    return object;
  }

  std::vector<fs::path> headersInSight() const {
    UserProgram whole = program_;
    if (!whole.confined) attachHeaders(whole);
    std::vector<fs::path> paths;
    paths.reserve(whole.files.size());
    for (const SourceFile& file : whole.files) {
      paths.push_back(stagesHeaders_ ? stage_->placeOf(file.name) : fs::absolute(file.name));
    }
    return paths;
  }

  /// What a confined compiler claims to have read is no reason to read it.
  std::vector<OwnFile> ownFilesAmong(const std::vector<fs::path>& read, const SourceFile& unit) const {
    std::vector<OwnFile> files{{(stage_->here() / unit.name).lexically_normal(), unit}};
    for (const fs::path& spelling : read) {
      const fs::path path = (stage_->here() / spelling).lexically_normal();
      if (std::ranges::count(files, path, &OwnFile::path) > 0) continue;
      if (std::ranges::any_of(target_.headerFolders, std::bind_front(liesIn, path))) continue;
      if (liesIn(path, work())) {
        const auto placeOf = [&](const SourceFile& file) { return stage_->placeOf(file.name); };
        const auto staged = std::ranges::find(program_.files, path, placeOf);
        if (staged != program_.files.end()) files.push_back({path, *staged});
      } else if (std::optional<std::string> text = program_.confined ? std::nullopt : readOwnFile(path)) {
        files.push_back({path, {nameOfHeader(path, unit), std::move(*text)}});
      }
    }
    return files;
  }

  /// By way of the folder in which it was found, as the user spelt that.
  std::string nameOfHeader(const fs::path& path, const SourceFile& unit) const {
    const fs::path here = fs::current_path();
    for (const fs::path folder : Words{fs::path(unit.name).parent_path()} + program_.includeFolders) {
      if (liesIn(path, (here / folder).lexically_normal()))
        return folder.is_absolute() ? path : path.lexically_relative(here);
    }
    return fs::path(unit.name).is_absolute() ? path : path.lexically_relative(here);
  }

  /// With the places where a new header would come before one that was read.
  std::vector<fs::path> dependenciesOf(const std::vector<fs::path>& read, const UnitRecord& record) const {
    std::set<fs::path> all;
    for (const fs::path& path : read) {
      const bool isUnit = path == record.files.front().file.name;
      if (path.is_absolute() && !isUnit && !liesIn(path, work()) && (!program_.confined || isSystemFile(path)))
        all.insert(path);
    }
    for (const OwnFile& own : record.files) {
      for (const auto& places : includedBy(own.file, program_.includeFolders)) {
        for (const fs::path& place : places) {
          if (!program_.confined) all.insert(fs::absolute(place));
        }
      }
    }
    return {all.begin(), all.end()};
  }

  FinishedProcess link() const {
    Words objects(units_.size());
    for (std::size_t index = 0; index < units_.size(); ++index) objects[index] = work() / objectName(index);
    if (relocatable_) {
      const fs::path linked = work() / "device.o";
      FinishedProcess deviceLinker =
          run(Words{toolkit_.nvcc, "-dlink", "-arch=sm_" + architecture(), "-o", linked} + objects);
      if (!deviceLinker.ending.succeeded()) return deviceLinker;
      objects.push_back(linked);
      if (const auto deviceRuntime = findToolkitLibrary("libcudadevrt.a"))
        objects.push_back(fs::canonical(*deviceRuntime));
    }

    Words rest{"-o", work() / "program", "-fopenmp", "-pthread", "-Wl,--allow-shlib-undefined"};
    if (target_.alwaysLoaded) rest += {"-Wl,--no-as-needed", *target_.alwaysLoaded};
    // The stand-in also reports the crash of a program that never calls it.
    rest.emplace_back(target_.isSimulator ? "-Wl,--no-as-needed" : "-Wl,--as-needed");
    rest.insert(rest.end(), target_.libraries.begin(), target_.libraries.end());
    for (const std::string& library : program_.libraries) {
      if (!isNvidiaLibrary(library) && library != "cudadevrt") rest.push_back("-l" + library);
    }
    FinishedProcess linker = run(Words{"g++"} + objects + rest);
    if (linker.ending.succeeded() || !target_.isSimulator) return linker;
    stage_->folder().write("stubs.o", libraryStubs(context_.stop));
    return run(Words{"g++", work() / "stubs.o"} + objects + rest);
  }

  const Toolkit toolkit_ = Toolkit::find();
  const DiskCache cache_ = DiskCache::ofUser();
  bool stagesHeaders_ = false;
  const UserProgram program_;
  const std::vector<const SourceFile*> units_ = unitsOf(program_);
  const BuildTarget& target_;
  const Context& context_;

  std::optional<Stage> stage_;
  bool relocatable_ = NvccCommand(program_.nvccOptions).valueOf("-rdc") == "true";
  bool wantsRelocatable_ = false;
  std::vector<Object> objects_;
};

}  // namespace

SourceBuild buildFromSources(UserProgram program, const BuildTarget& target, const Context& context) {
  checkSize(program);
  checkOptions(program);
  for (const SourceFile* unit : unitsOf(program)) refuseSwallowedLine(unit->name, unit->text);
  if (unitsOf(program).empty()) {
    throw Refusal(say("There is nothing to compile among %1. A source file's name ends in .cu, .cpp, .cc, .cxx or .c.",
                      listOf(program.files, &SourceFile::name)));
  }
  return SourceBuilder(std::move(program), target, context).build();
}

}  // namespace warpglass::program
