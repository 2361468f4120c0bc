// Asking where to save.
#pragma once

#include <QString>
#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace warpglass::gui {

/// Returns at once. The path that `save` is given has the ending of `suggestion`, unless the user typed another. A file
/// of another type than that, or one of `inputs`, is refused in a message box, which also shows a Refusal of `save`.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::vector<std::filesystem::path>& inputs, const std::function<void(const QString&)>& save);

}  // namespace warpglass::gui
