#include "ui/shell/file_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QFutureWatcher>
#include <QtConcurrentRun>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/scene_file.h"
#include "core/labs/editing.h"
#include "ui/document/picture_file.h"
#include "ui/document/scene_store.h"
#include "ui/shell/figure_file.h"
#include "ui/shell/table_dialog.h"

namespace credence {
namespace {

QString nameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

/// "png" from "PNG picture (*.png)".
QString suffixOf(const QString& filter) {
    return filter.section("*.", 1).chopped(1);
}

}  // namespace

FileCommands::FileCommands(Document& document, LiveReport& live, PlotPage& plots)
    : QObject(&plots), document_(document), live_(live), plots_(plots) {}

FileCommands::~FileCommands() {
    reading_.request_stop();
}

void FileCommands::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        emit document_.refused(QString::fromUtf8(error.what()));
    }
}

void FileCommands::inBackground(const std::function<std::function<void()>()>& job) {
    using Finish = std::function<void()>;
    std::exchange(reading_, {}).request_stop();
    auto* watcher = new QFutureWatcher<Finish>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, stop = reading_.get_token()] {
        watcher->deleteLater();
        if (stop.stop_requested()) {
            return;
        }
        emit document_.noticed({});
        guarded(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run([job, stop = reading_.get_token()]() -> Finish {
        const CancellationScope scope(stop);
        try {
            return job();
        } catch (const Cancelled&) {
            return {};
        } catch (const std::exception& error) {
            return [message = std::string(error.what())] { throw InputError(message); };
        }
    }));
}

void FileCommands::askForFile(const QString& title, const QString& filter,
                              const std::function<void(const QString&)>& use) {
    auto* dialog = new QFileDialog(plots_.window(), title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters({filter, tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, this, use);
    dialog->open();
}

void FileCommands::askToOpen() {
    askForFile(tr("Open"),
               tr("Tables, scenes and pictures (*.csv *.tsv *.txt *.dat *.credence *.png *.jpg *.jpeg *.svg)"),
               [this](const QString& path) { open(path); });
}

void FileCommands::askForTestRows() {
    askForFile(tr("Open Test Rows"), tr("Tables (*.csv *.tsv *.txt *.dat)"), [this](const QString& path) {
        inBackground([this, path, data = document_.scene().data]() -> std::function<void()> {
            return [this, data, loaded = withTestRows(*data, readTable(path.toStdString()))] {
                if (document_.scene().data == data && document_.apply(UseData{loaded.data})) {
                    emit document_.noticed(QString::fromStdString(joined(loaded.warnings, " ")));
                }
            };
        });
    });
}

void FileCommands::open(const QString& path) {
    emit document_.noticed(tr("Reading %1…").arg(nameOf(path)));
    inBackground([this, path]() -> std::function<void()> {
        if (isPictureFile(path.toStdString())) {
            return [this, data = loadPicture(path.toStdString())] {
                document_.switchLab(defaultLab(DataShape::Picture));
                document_.apply(UseData{data});
            };
        }
        if (!isSceneFile(path.toStdString())) {
            return [this, table = std::make_shared<const Table>(readTable(path.toStdString()))] { preview(table); };
        }
        return [this, path, scene = loadScene(path.toStdString())] {
            openScene(scene);
            rememberPath(scene.lab, path);
        };
    });
}

void FileCommands::openScene(Scene scene) {
    const auto trigger = pendingTrigger(scene);
    if (trigger) {
        scene.parameters[*trigger] = false;
    }
    document_.open(scene);
    if (trigger) {
        live_.startLearning(*trigger);
    }
}

void FileCommands::pasteTable() {
    inBackground([this, text = QApplication::clipboard()->text().toStdString()]() -> std::function<void()> {
        return [this, table = std::make_shared<const Table>(parseTable(text, "the clipboard"))] { preview(table); };
    });
}

void FileCommands::preview(const std::shared_ptr<const Table>& table) {
    const DataShape own = document_.lab().info().data;
    const Lab& lab = canFill(*table, own) ? document_.lab() : defaultLab(plainestShape(*table));
    auto* dialog = new TableDialog(table, lab.info().data, plots_.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, &lab] {
        document_.switchLab(lab);
        if (document_.apply(UseData{dialog->loaded().data})) {
            emit document_.noticed(QString::fromStdString(joined(dialog->loaded().warnings, " ")));
        }
    });
    dialog->open();
}

void FileCommands::askForPath(const QString& title, const QStringList& filters, const QString& suggestion,
                              const std::function<void(const QString&)>& use) {
    auto* dialog = new QFileDialog(plots_.window(), title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixOf(filters.front()));
    dialog->selectFile(suggestion);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); });
    connect(dialog, &QFileDialog::fileSelected, this, use);
    dialog->open();
}

void FileCommands::save() {
    const auto known = paths_.find(document_.scene().lab);
    known == paths_.end() ? askToSave() : saveTo(known->second);
}

void FileCommands::askToSave() {
    askForPath(
        tr("Save the Scene"), {tr("Credence scene (*.credence)")}, QString::fromStdString(document_.scene().lab),
        [this](const QString& path) { saveTo(isSceneFile(path.toStdString()) ? path : path + "." + sceneExtension); });
}

void FileCommands::saveTo(const QString& path) {
    guarded([&] {
        saveScene(document_.scene(), path.toStdString());
        rememberPath(document_.scene().lab, path);
        emit document_.noticed(tr("Saved %1.").arg(nameOf(path)));
    });
}

void FileCommands::withFigure(const std::string& slot, const std::function<void(const Figure&)>& use) {
    if (!live_.isCurrent()) {
        connect(
            &live_, &LiveReport::becameCurrent, this, [this, slot, use] { withFigure(slot, use); },
            Qt::SingleShotConnection);
        return;
    }
    guarded([&] {
        if (!live_.error().isEmpty()) {
            throw InputError("There is no picture to export. " + live_.error().toStdString());
        }
        Figure figure{.theme = &plots_.theme(), .size = plots_.size(), .pixelRatio = 2};
        std::ranges::copy_if(live_.report()->panels, std::back_inserter(figure.panels),
                             [&](const Panel& panel) { return slot.empty() || panel.slot() == slot; });
        if (figure.panels.empty()) {
            throw InputError("That panel is no longer shown.");
        }
        if (figure.panels.size() < live_.report()->panels.size()) {
            figure.size = figure.panels.front().square ? QSize(680, 600) : QSize(960, 600);
        }
        use(figure);
    });
}

void FileCommands::askToExport(const std::string& slot) {
    const QStringList filters{tr("PNG picture (*.png)"), tr("PDF drawing (*.pdf)"), tr("SVG drawing (*.svg)"),
                              tr("The plotted numbers (*.csv)")};
    const QString suggestion = QString::fromStdString(document_.scene().lab + (slot.empty() ? "" : "-" + slot));
    askForPath(slot.empty() ? tr("Export the Page") : tr("Export the Panel"), filters, suggestion,
               [this, slot](const QString& path) {
                   if (isSceneFile(path.toStdString())) {
                       return saveTo(path);
                   }
                   withFigure(slot, [this, path](const Figure& figure) {
                       writeFigure(figure, path.toStdString());
                       emit document_.noticed(tr("Exported %1.").arg(nameOf(path)));
                   });
               });
}

void FileCommands::copyPicture(const std::string& slot) {
    withFigure(slot, [this](const Figure& figure) {
        QApplication::clipboard()->setImage(figure.image());
        emit document_.noticed(tr("Copied the picture."));
    });
}

}  // namespace credence
