#include "language/extension.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QMenu>
#include <QSettings>
#include <QTranslator>
#include <algorithm>
#include <array>

#include "model/words.h"
#include "shell/main_window.h"
#include "view/notice.h"
#include "warpglass/text.h"

namespace warpglass::gui {
namespace {

struct Language {
  const char* code;
  const char* ownName;
  QLocale::Language language;
};
constexpr std::array kLanguages{Language{"en", "English", QLocale::English},
                                Language{"zh_CN", "简体中文", QLocale::Chinese}};
constexpr const char* kLanguageSetting = "room/language";

const Language* languageCoded(const QString& code) {
  const auto found = std::ranges::find_if(kLanguages, [&code](const Language& known) { return code == known.code; });
  return found == kLanguages.end() ? nullptr : &*found;
}

const Language& preferredLanguage() {
  if (const Language* chosen = languageCoded(QSettings().value(kLanguageSetting).toString())) return *chosen;
  const auto desktops = std::ranges::find(kLanguages, QLocale().language(), &Language::language);
  return desktops == kLanguages.end() ? kLanguages.front() : *desktops;
}

/// Finds a sentence by its English alone, whichever class asks.
class Phrasebook : public QTranslator {
 public:
  QString translate(const char* /*context*/, const char* english, const char* /*hint*/, int count) const override {
    return QTranslator::translate("warpglass", english, nullptr, count);
  }
};

class LanguageExtension : public Extension {
 public:
  std::vector<options::Option> options() override {
    return {{"--language", "en|zh_CN", "English or Simplified Chinese", [this](const std::string& given) {
               language_ = languageCoded(toQt(given));
               if (!language_) throw Refusal(say("%1 takes one of %2, not “%3”.", "--language", "en, zh_CN", given));
             }}};
  }

  std::optional<std::string> prepare() override {
    if (!language_) language_ = &preferredLanguage();
    const QString code = language_->code;
    if (!ours_.load(":/i18n/warpglass_" + code)) return std::nullopt;
    QCoreApplication::installTranslator(&ours_);
    // Installed last, so asked first: Qt's own dialogs keep Qt's words.
    if (qts_.load("qtbase_" + code, QLibraryInfo::path(QLibraryInfo::TranslationsPath))) {
      QCoreApplication::installTranslator(&qts_);
    }
    return std::nullopt;
  }

  void install(MainWindow& window) override {
    // In both languages, for someone who cannot read the one on show.
    QMenu* menu = window.viewMenu().addMenu("Language / 语言");
    auto* choices = new QActionGroup(menu);
    Notice& notice = window.addNotice();
    for (const Language& offered : kLanguages) {
      QAction* choice = menu->addAction(offered.ownName, menu, [&offered, &notice] {
        QSettings().setValue(kLanguageSetting, offered.code);
        notice.post(Look::Info, tr("Warpglass will be in %1 the next time it starts.").arg(offered.ownName));
      });
      choices->addAction(choice)->setCheckable(true);
      choice->setChecked(&offered == language_);
    }
  }

 private:
  const Language* language_ = nullptr;
  Phrasebook ours_;
  QTranslator qts_;
};

}  // namespace

std::unique_ptr<Extension> makeLanguageExtension() { return std::make_unique<LanguageExtension>(); }

}  // namespace warpglass::gui
