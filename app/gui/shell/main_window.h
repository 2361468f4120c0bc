// The window. It only wires its parts together.
#pragma once

#include <QMainWindow>
#include <functional>
#include <vector>

#include "shell/extension.h"

class QAction;
class QVBoxLayout;

namespace warpglass::gui {

class Desk;
class Notice;
class Room;
class Workspace;

/// Gives the application its name, style and remembered theme. Call it once, before the first window.
void setUpApplication();

class MainWindow : public QMainWindow {
 public:
  /// The workspace and the extensions must outlive the window. The workspace's engine is taken to be this computer's.
  MainWindow(Workspace& workspace, const Extensions& extensions);

  Workspace& workspace() const { return workspace_; }
  Desk& desk() const { return *desk_; }
  Room& room() const { return *room_; }

  // For the extensions.

  QMenu& fileMenu() const { return *fileMenu_; }
  QMenu& runMenu() const { return *runMenu_; }
  QMenu& viewMenu() const { return *viewMenu_; }
  QMenu& addMenu(const QString& title);                     ///< Before Help.
  void addToolButton(QAction* action);                      ///< An action that has a menu opens it.
  void addToolField(const QString& label, QWidget* field);  ///< At the far end of the tool bar.
  /// A movable card below the form. Its place is remembered, and a presentation puts it away.
  QDockWidget* addCard(const QString& name, const QString& title, QWidget* content);
  void addStrip(QWidget* strip);  ///< Across the window, above the verdict.
  Notice& addNotice();

  /// What File ▸ Open and dropping a file accept.
  struct FileType {
    QString description, suffix;               ///< "Notebooks", ".warpglass"
    std::function<void(const QString&)> open;  ///< May throw Refusal.
  };
  void addFileType(FileType type);
  void openFile(const QString& path);
  /// Says why something that the user asked for could not be done.
  void complain(const QString& why);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addRunControls();
  void chooseFile();
  void addHelpMenu();

  Workspace& workspace_;
  const Extensions& extensions_;
  QMainWindow* cards_ = new QMainWindow;  ///< Holds the cards and the desk, inside a margin.
  Desk* desk_;
  QVBoxLayout* notices_;
  int noticeCount_ = 0;  ///< They lie above the other strips.
  Notice* complaint_ = nullptr;
  QToolBar* toolBar_;
  QMenu *fileMenu_, *runMenu_, *viewMenu_, *helpMenu_;
  QAction* toolsEnd_ = nullptr;
  Room* room_ = nullptr;
  std::vector<FileType> fileTypes_;
};

}  // namespace warpglass::gui
