// The form that describes an experiment.
#pragma once

#include <QScrollArea>
#include <vector>

namespace warpglass::gui {

class FormSection;
class Notice;
class Workspace;

class ExperimentForm : public QScrollArea {
 public:
  /// Takes the sections over.
  ExperimentForm(Workspace& workspace, std::vector<FormSection*> sections);

 private:
  void refresh();
  void explainRefusal();
  void orderTabs();

  Workspace& workspace_;
  std::vector<FormSection*> sections_;
  Notice* refusal_;
};

}  // namespace warpglass::gui
