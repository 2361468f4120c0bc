// Keeps the editor's text, the form's experiment and the file on disk in step.
#pragma once

#include <optional>
#include <string>

#include "editor/kernel_file.h"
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
  QString describe() const;  ///< "add.cu, not saved"
  bool canRevert() const;

  void startNew();
  void open(const QString& path);
  /// To the followed file, or else where the user says.
  void save();
  void saveAs();
  /// To the followed file's text, or else the built-in kernel's.
  void revert();

 private:
  void takeEdit();
  void takePaste(const std::string& text);
  void takeChangeOnDisk(const std::string& before);
  void setText(const std::string& text);
  void saveTo(const std::string& path);
  void followFile();

  Workspace& workspace_;
  SignatureReader& reader_;
  CodeEditor& editor_;
  Notice& notice_;
  KernelFile file_;
  std::string text_;  ///< The editor's.
  bool isUsersText_ = false;
  bool conflictsWithDisk_ = false;  ///< The one notice that typing does not dismiss.
  std::string kernelName_;
  std::optional<std::string> builtInText_;  ///< While the text is an edit of it.
  /// Around the paste of another kernel, for its undo.
  std::optional<Experiment> beforeClearing_, beforePaste_;
  std::string textBeforeClearing_, textBeforePaste_;
};

}  // namespace warpglass::gui
