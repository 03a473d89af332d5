#include "ui/shell/scene_files.h"

#include <QMessageBox>

#include "ui/style/widgets.h"
#include "ui/system/scene_store.h"

namespace credence {

SceneFiles::SceneFiles(Document& document, QWidget& window) : document_(document), window_(window) {
    connect(&document, &Document::changed, this, &SceneFiles::showTitle);
}

void SceneFiles::tie(const QString& path) {
    noteRecent(path);
    if (!document_.inLesson()) {
        ties_[document_.scene().lab] = {KnownFile(path), document_.scene()};
    }
    showTitle();
}

void SceneFiles::untie() {
    ties_.erase(document_.scene().lab);
    showTitle();
}

KnownFile SceneFiles::file() const {
    const auto tie = ties_.find(document_.scene().lab);
    return tie != ties_.end() && !document_.inLesson() ? tie->second.file : KnownFile();
}

void SceneFiles::noteRecent(const QString& path) {
    QStringList paths = recent();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, 8));
}

QStringList SceneFiles::recent() {
    return QSettings().value("recent").toStringList().mid(0, 8);
}

void SceneFiles::showTitle() {
    const bool changed = !path().isEmpty() && ties_.at(document_.scene().lab).saved != document_.scene();
    window_.setWindowTitle(path().isEmpty()
                               ? tr("Credence")
                               : tr("%1%2 – Credence").arg(QFileInfo(path()).fileName(), changed ? "*" : ""));
}

void SceneFiles::goOnAfter(const std::string& settled, const std::string& lab, const std::function<void()>& proceed) {
    ties_.erase(settled);
    showTitle();
    if (afterSaving(lab, proceed)) {
        proceed();
    }
}

bool SceneFiles::afterSaving(const std::string& lab, const std::function<void()>& proceed) {
    for (const Scene& scene : document_.visitedScenes()) {
        if ((!lab.empty() && scene.lab != lab) || !ties_.contains(scene.lab) || ties_.at(scene.lab).saved == scene) {
            continue;
        }
        const KnownFile file = ties_.at(scene.lab).file;
        auto* question = oneOff<QMessageBox>(QMessageBox::Question, tr("Unsaved Changes"),
                                             tr("Save the changes to %1?").arg(QFileInfo(file.path()).fileName()),
                                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
        question->setTextFormat(Qt::PlainText);
        connect(
            question, &QDialog::finished, this,
            [=, this](int answer) {
                if (answer == QMessageBox::Discard) {
                    goOnAfter(scene.lab, lab, proceed);
                } else if (answer == QMessageBox::Save) {
                    file.whenSafeToReplace(window_, [=, this] {
                        if (document_.attempt([&] { saveScene(scene, file.path().toStdString()); })) {
                            goOnAfter(scene.lab, lab, proceed);
                        }
                    });
                }
            },
            Qt::QueuedConnection);
        question->open();
        return false;
    }
    return true;
}

}  // namespace credence
