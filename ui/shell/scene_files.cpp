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
        ties_[document_.scene().lab] = {path, document_.scene()};
    }
    showTitle();
}

void SceneFiles::untie() {
    ties_.erase(document_.scene().lab);
    showTitle();
}

QString SceneFiles::path() const {
    return ties_.contains(document_.scene().lab) && !document_.inLesson() ? ties_.at(document_.scene().lab).path
                                                                          : QString();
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

bool SceneFiles::afterSaving(const std::string& lab, const std::function<void()>& proceed) {
    for (const Scene& scene : document_.visitedScenes()) {
        if ((!lab.empty() && scene.lab != lab) || !ties_.contains(scene.lab) || ties_.at(scene.lab).saved == scene) {
            continue;
        }
        const QString file = ties_.at(scene.lab).path;
        auto* question = oneOff<QMessageBox>(QMessageBox::Question, tr("Unsaved Changes"),
                                             tr("Save the changes to %1?").arg(QFileInfo(file).fileName()),
                                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
        question->setTextFormat(Qt::PlainText);
        connect(
            question, &QDialog::finished, this,
            [=, this](int answer) {
                const auto save = [&] { saveScene(scene, file.toStdString()); };
                if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !document_.attempt(save))) {
                    return;
                }
                ties_.erase(scene.lab);
                showTitle();
                if (afterSaving(lab, proceed)) {
                    proceed();
                }
            },
            Qt::QueuedConnection);
        question->open();
        return false;
    }
    return true;
}

}  // namespace credence
