#pragma once

#include "ui/document/document.h"
#include "ui/shell/known_file.h"

namespace credence {

/// Which file each lab's scene belongs to, whether it has changed since, and the recent files.
class SceneFiles final : public QObject {
    Q_OBJECT
public:
    SceneFiles(Document& document, QWidget& window);

    /// The open scene is as that file holds it.
    void tie(const QString& path);
    void untie();
    /// Empty if the open scene has none.
    QString path() const { return file().path(); }
    KnownFile file() const;

    static void noteRecent(const QString& path);
    static QStringList recent();

    /// Runs `proceed` once the user has saved or given up any changes to the lab's file; an empty name means all labs.
    /// True if there was nothing to ask.
    bool afterSaving(const std::string& lab, const std::function<void()>& proceed);

private:
    struct Tie {
        KnownFile file;
        Scene saved;
    };

    void showTitle();
    /// Forgets the file of the lab `settled`, and goes on with afterSaving().
    void goOnAfter(const std::string& settled, const std::string& lab, const std::function<void()>& proceed);

    Document& document_;
    QWidget& window_;
    std::map<std::string, Tie> ties_;  // by lab
};

}  // namespace credence
