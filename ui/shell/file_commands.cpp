#include "ui/shell/file_commands.h"

#include <QClipboard>
#include <QFileDialog>

#include "core/course/course.h"
#include "core/course/sharing.h"
#include "core/engine/editing.h"
#include "core/live/prediction_scene.h"
#include "core/scene/scene_file.h"
#include "ui/publish/export_dialog.h"
#include "ui/publish/figure_file.h"
#include "ui/publish/production_run.h"
#include "ui/shell/pictures_dialog.h"
#include "ui/shell/table_dialog.h"
#include "ui/system/files.h"
#include "ui/system/output_file.h"
#include "ui/system/picture_file.h"
#include "ui/system/prediction_file.h"
#include "ui/system/scene_store.h"
#include "ui/system/table_file.h"
#include "ui/system/web_runtime.h"

namespace credence {
namespace {

QString nameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

/// "png" from "PNG image (*.png)".
QString suffixOf(const QString& filter) {
    return filter.section("*.", 1).chopped(1);
}

/// With the chosen kind first.
QStringList figureFilters(const QString& chosen) {
    QStringList filters;
    for (const QString& extension : QStringList{chosen, "png", "pdf", "svg", "gif", "mp4", "html", "csv", "py"}) {
        filters << FileCommands::tr("%1 file (*.%2)").arg(extension.toUpper(), extension);
    }
    filters.removeDuplicates();
    return filters;
}

}  // namespace

FileCommands::FileCommands(Application& app, Document& document, LiveReport& live, LessonSession& session, Draft& draft,
                           PlotPage& plots)
    : QObject(&plots),
      app_(app),
      document_(document),
      live_(live),
      session_(session),
      draft_(draft),
      plots_(plots),
      sceneFiles_(document, *plots.window()) {
    connect(&reading_, &Background::failed, &document, &Document::refused);
    connect(&writing_, &Background::failed, &document, &Document::refused);
    connect(&draft, &Draft::draftChanged, this, &FileCommands::followDraft);
}

void FileCommands::askForFile(const QString& title, const QString& filter,
                              const std::function<void(const QString&)>& use) {
    auto* dialog = oneOff<QFileDialog>(plots_.window(), title);
    dialog->setFileMode(filter.isEmpty() ? QFileDialog::Directory : QFileDialog::ExistingFile);
    if (!filter.isEmpty()) {
        dialog->setNameFilters({filter, tr("All files (*)")});
    }
    connect(dialog, &QFileDialog::fileSelected, this, use);
    dialog->open();
}

void FileCommands::protect(const std::string& path) {
    if (!holdsSaved(path)) {
        inputs_.push_back(path);
    }
}

void FileCommands::askToOpen() {
    askForFile(tr("Open"),
               tr("Tables, scenes, lessons and images (*.csv *.tsv *.txt *.dat *.xlsx *.credence *.png *.jpg *.jpeg "
                  "*.svg *.npz)"),
               [this](const QString& path) { open(path); });
}

void FileCommands::askForPictureFolder() {
    askForFile(tr("Open a Folder with a Subfolder for Each Class"), {}, [this](const QString& path) { open(path); });
}

void FileCommands::askForTestRows() {
    askForFile(tr("Open Test Rows"), tr("Tables (*.csv *.tsv *.txt *.dat *.xlsx)"), [this](const QString& path) {
        protect(path.toStdString());
        reading_.run(
            [this, path, data = document_.scene().data, rules = rulesForMoreRows()]() -> std::function<void()> {
                return [this, data, loaded = withTestRows(*data, readTable(path.toStdString(), rules))] {
                    if (document_.scene().data == data && document_.apply(UseData{loaded.data})) {
                        emit document_.noticed(QString::fromStdString(joined(loaded.warnings, " ")));
                    }
                };
            });
    });
}

void FileCommands::askToPredict() {
    const auto predict = [this](const QString& rows, const QString& path) {
        emit document_.noticed(tr("Predicting the rows of %1…").arg(nameOf(rows)));
        writing_.run([this, rows, path, scene = document_.scene(), inputs = inputs_,
                      rules = rulesForMoreRows()]() -> Background::Finish {
            std::ranges::for_each(inputs, std::bind_front(refuseToOverwrite, path.toStdString()));
            std::vector<std::string> notices;
            const Scene fitted = predictionScene(scene, notices);
            append(notices, writePredictions(fitted, rows.toStdString(), rules, path.toStdString()));
            return savedWith(path, notices);
        });
    };
    const bool pictures = !document_.lab().schema().takesTables();
    askForFile(pictures ? tr("Predict a Folder of Images") : tr("Predict New Rows"),
               pictures ? QString() : tr("Tables (*.csv *.tsv *.txt *.dat *.xlsx)"),
               [this, predict](const QString& rows) {
                   askForPath(tr("Save the Predictions"), {tr("CSV (*.csv)")},
                              QFileInfo(rows).completeBaseName() + tr("-predicted"), std::bind_front(predict, rows));
               });
}

void FileCommands::askForOutput(const Output& output) {
    const QString extension = QString::fromStdString(output.extension);
    const Scene scene = document_.scene();
    const auto write = [this, output, scene](const QString& path) {
        emit document_.noticed(tr("Writing %1…").arg(nameOf(path)));
        writing_.run([this, output, path, scene, inputs = inputs_]() -> Background::Finish {
            return savedWith(path, writeOutput(scene, output, path.toStdString(), inputs));
        });
    };
    askForPath(tr("Export %1").arg(translated(output.label)), {tr("%1 (*.%2)").arg(extension.toUpper(), extension)},
               QString::fromStdString(outputFileName(scene, output)), [=, this](const QString& path) {
                   const std::string beside = companionPath(scene, output, path.toStdString());
                   confirmIfExists(*plots_.window(), QString::fromStdString(beside), [=] { write(path); });
               });
}

Background::Finish FileCommands::savedWith(const QString& path, const std::vector<std::string>& notices) {
    return [this, path, notices] {
        emit document_.noticed(
            tr("Saved %1. %2").arg(nameOf(path), QString::fromStdString(joined(notices, " "))).trimmed());
    };
}

void FileCommands::open(const QString& path) {
    emit document_.noticed(tr("Reading %1…").arg(nameOf(path)));
    protect(path.toStdString());
    reading_.run([this, path]() -> std::function<void()> {
        if (holdsSaved(path.toStdString())) {
            return [this, path, saved = loadSaved(path.toStdString())] {
                if (const auto* lesson = std::get_if<Lesson>(&saved)) {
                    session_.open(*lesson, std::nullopt);
                    noteLessonFile(path);
                    emit document_.noticed(QString::fromStdString(joined(faultsInWords(*lesson), " ")));
                    return;
                }
                const auto take = [this, path, scene = std::get<Scene>(saved)] {
                    app_.openScene(scene);
                    isSceneFile(path.toStdString()) ? sceneFiles_.tie(path) : sceneFiles_.untie();
                };
                emit document_.noticed({});
                if (sceneFiles_.afterSaving(std::get<Scene>(saved).lab, take)) {
                    take();
                }
            };
        }
        if (isPictureSet(path.toStdString())) {
            return previewOfPictures(path);
        }
        if (isPictureFile(path.toStdString())) {
            return [this, data = loadPicture(path.toStdString())] {
                if (const auto take = document_.lab().interacting.takePicture) {
                    document_.apply(SetParameters{take(document_.scene(), data.picture)});
                    return;
                }
                document_.switchLab(defaultLab(schema::scribbles));
                document_.apply(UseData{data});
            };
        }
        return [path, preview = previewOf(std::bind_front(tableFile, path.toStdString()))] {
            SceneFiles::noteRecent(path);
            preview();
        };
    });
}

void FileCommands::pasteTable() {
    reading_.run([this, text = QApplication::clipboard()->text().toStdString()] {
        return previewOf([text]() -> TableSource {
            return [text](const ReadingRules& rules) { return parseTable(text, "the clipboard", rules); };
        });
    });
}

void FileCommands::rememberTable(const std::string& path, const TypedRules& rules) {
    lastTable_ = std::bind_front(tableFile, path);
    app_.rememberTable(fileNameOf(path), rules);
}

void FileCommands::chooseColumns() {
    reading_.run([this, opener = lastTable_, rules = app_.rulesForMoreRows()] { return previewOf(opener, rules); });
}

ReadingRules FileCommands::rulesForMoreRows() const {
    return ReadingRules::parseForMoreRows(app_.rulesForMoreRows());
}

Background::Finish FileCommands::previewOf(const TableOpener& opener, const TypedRules& rules) {
    const TableSource source = opener();
    return [this, opener, source, first = std::make_shared<TableReading>(source, rules)] {
        app_.say({});
        auto* dialog = oneOff<TableDialog>(source, std::move(*first), document_.lab(), plots_.window());
        connect(dialog, &QDialog::accepted, this, [this, opener, dialog] {
            const TableImport& chosen = dialog->tableImport();
            lastTable_ = opener;
            app_.rememberTable(chosen.loaded().data.source, chosen.rules());
            app_.useData(chosen.lab(), chosen.loaded().data, joined(chosen.loaded().warnings, " "));
        });
        dialog->open();
    };
}

Background::Finish FileCommands::previewOfPictures(const QString& path) {
    const LoadedData loaded = loadPictureSet(path.toStdString());
    return [this, path, loaded, preview = PicturePreview(*loaded.data.pictures)] {
        emit document_.noticed({});
        SceneFiles::noteRecent(path);
        auto* dialog = oneOff<PicturesDialog>(loaded, preview, plots_.window());
        connect(dialog, &QDialog::accepted, this, [this, loaded] {
            app_.useData(defaultLab(schema::taking(*loaded.data.pictures)), loaded.data, joined(loaded.warnings, " "));
        });
        dialog->open();
    };
}

void FileCommands::askForPath(const QString& title, const QStringList& filters, const QString& suggestion,
                              const std::function<void(const QString&)>& use) {
    auto* dialog = oneOff<QFileDialog>(plots_.window(), title);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixOf(filters.front()));
    dialog->selectFile(suggestion);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); });
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString& path) {
        if (std::ranges::count(filters, QFileInfo(path).suffix().toLower(), suffixOf) > 0) {
            return use(path);
        }
        // The dialog took the end of a name such as "Lecture 1.2" for an extension, and so checked another file.
        const QString whole = path + "." + dialog->defaultSuffix();
        confirmIfExists(*plots_.window(), whole, [=] { use(whole); });
    });
    dialog->open();
}

void FileCommands::save() {
    const KnownFile file = sceneFiles_.file();
    if (file.path().isEmpty()) {
        return askToSave();
    }
    file.whenSafeToReplace(*plots_.window(), [this, file] { saveTo(file.path()); });
}

void FileCommands::askToSave() {
    askForPath(tr("Save the Scene"), {tr("Credence scene (*.credence)")}, QString::fromStdString(document_.scene().lab),
               [this](const QString& path) { saveTo(path); });
}

void FileCommands::saveTo(const QString& path) {
    document_.attempt([&] {
        refuseToReplaceLesson(path.toStdString(), "one scene");
        saveScene(document_.scene(), path.toStdString());
        sceneFiles_.tie(path);
        emit document_.noticed(tr("Saved %1.").arg(nameOf(path)));
    });
}

void FileCommands::askToWrite(const QString& title, const QString& filter, const QString& suggestion,
                              const std::string& text) {
    askForPath(title, {filter}, suggestion, [this, text](const QString& path) {
        document_.attempt([&] {
            writeAtomically(path.toStdString(), text);
            emit document_.noticed(tr("Saved %1.").arg(nameOf(path)));
        });
    });
}

void FileCommands::withPanels(const std::function<void(const std::vector<Panel>&)>& use) {
    if (!live_.isCurrent()) {
        connect(&live_, &LiveReport::becameCurrent, this, [this, use] { withPanels(use); }, Qt::SingleShotConnection);
        return;
    }
    document_.attempt([&] {
        refuseIf(session_.showsSlide() || session_.hidesAnswer(),
                 "There is no image to export on a slide, or while a question is open.");
        if (!live_.error().empty()) {
            throw InputError("There is no image to export. " + live_.error());
        }
        use(live_.report()->panels);
    });
}

void FileCommands::produce(const std::shared_ptr<Production>& production, const QString& path) {
    if (!document_.attempt(
            [&] { std::ranges::for_each(inputs_, std::bind_front(refuseToOverwrite, path.toStdString())); })) {
        return;
    }
    if (QStringList{"html", "zip", "js"}.contains(QFileInfo(path).suffix()) && !hasWebRuntime()) {
        emit document_.noticed(tr("The first web page takes several minutes, since its runtime is fetched and built."));
    }
    auto* run = new ProductionRun(production, path, plots_.window());
    connect(run, &ProductionRun::failed, &document_, &Document::refused);
    connect(run, &ProductionRun::written, this, [this, production, path] {
        emit document_.noticed(tr("Exported %1. %2")
                                   .arg(nameOf(path), QString::fromStdString(joined(production->warnings, " ")))
                                   .trimmed());
    });
}

void FileCommands::askToExport(const std::string& slot) {
    withPanels([this, slot](const std::vector<Panel>& panels) {
        auto* dialog = oneOff<ExportDialog>(document_.scene(), panels, slot, plots_.theme(), plots_.window());
        connect(dialog, &ExportDialog::snippetRequested, this, &FileCommands::showSnippet);
        connect(dialog, &ExportDialog::kept, this, [this](const View& view) { document_.apply(SetView{view}); });
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            const Scene scene = dialog->chosenScene();
            const QString extension = dialog->extension();
            document_.attempt([&] {
                askForPath(
                    tr("Export"), figureFilters(extension),
                    QString::fromStdString(scene.lab + (scene.view.focus.empty() ? "" : "-" + scene.view.focus)),
                    [this, scene, chosen = dialog->chosenPanels(), settings = dialog->settings()](const QString& path) {
                        document_.attempt(
                            [&] { produce(figureProduction(path.toStdString(), scene, chosen, settings), path); });
                    });
            });
        });
        dialog->open();
    });
}

void FileCommands::copyPicture(const std::string& slot) {
    withPanels([this, slot](const std::vector<Panel>& panels) {
        Figure figure{.theme = &plots_.theme(), .size = plots_.size(), .pixelRatio = 2};
        std::ranges::copy_if(panels, std::back_inserter(figure.panels),
                             [&](const Panel& panel) { return slot.empty() || panel.slot() == slot; });
        refuseIf(figure.panels.empty(), "That panel is no longer shown.");
        if (figure.panels.size() < panels.size()) {
            figure.size = figure.panels.front().square ? QSize(680, 600) : QSize(960, 600);
        }
        QApplication::clipboard()->setImage(figure.image());
        emit document_.noticed(tr("Copied the image."));
    });
}

}  // namespace credence
