// Keeps the editor's text, the form's experiment and the files on disk in step.
#pragma once

#include <optional>
#include <string>

#include "editor/followed_files.h"
#include "editor/signature_reader.h"
#include "view/code_editor.h"
#include "view/notice.h"

namespace warpglass::gui {

/// Whatever replaces a text of the user's can be undone.
class KernelDocument : public QObject {
 public:
  KernelDocument(Workspace& workspace, SignatureReader& reader, CodeEditor& editor, Notice& notice);

  /// Brings the experiment's text into the editor. False if there is none, as for a library.
  bool load();
  /// Which of a program's files the editor holds. Any other name is ignored.
  void turnTo(const std::string& fileName);
  const std::string& fileName() const { return fileName_; }
  QString describe() const;  ///< "add.cu, not saved"
  bool canRevert() const;

  void startNew();
  void open(const QStringList& paths);
  /// To the followed file, or else where the user says.
  void save();
  void saveAs();
  /// To the followed file's text, or else the built-in kernel's.
  void revert();

 private:
  void takeEdit();
  void takePaste(const std::string& text);
  void takePastedProgram(const Experiment& cleared, const std::string& text);
  void confineUnlessOwn(const std::string& pasted);
  void takeChangeOnDisk(const SourceFile& before);
  void setText(const std::string& text);
  void setProgramText(const std::string& fileName, const std::string& text);
  std::optional<std::string> savedText() const { return files_.savedText(fileName_); }
  void saveTo(const std::string& path);
  void followFiles();

  Workspace& workspace_;
  SignatureReader& reader_;
  CodeEditor& editor_;
  Notice& notice_;
  FollowedFiles files_;
  std::string fileName_, loadedName_;  ///< The editor turns to the first when it next loads.
  std::string text_;                   ///< The editor's.
  bool isUsersText_ = false;
  bool isPastingIntoBuiltIn_ = false;
  bool conflictsWithDisk_ = false;  ///< The one notice that typing does not dismiss.
  std::string kernelName_;
  std::optional<std::string> builtInText_;  ///< While the text is an edit of it.
  /// Around the paste of another kernel, for its undo.
  std::optional<Experiment> beforeClearing_, beforePaste_;
  std::string textBeforeClearing_, textBeforePaste_;
};

}  // namespace warpglass::gui
