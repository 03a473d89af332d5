#include "ui/publish/production_run.h"

#include "core/base/cancellation.h"
#include "ui/style/widgets.h"
#include "ui/system/files.h"

namespace credence {

ProductionRun::ProductionRun(std::shared_ptr<Production> production, const QString& path, QWidget* parent)
    : QProgressDialog(parent), production_(std::move(production)), path_(path.toStdString()) {
    setLabel(plainLabel("", nullptr));
    setLabelText(tr("Making %1…").arg(QFileInfo(path).fileName()));
    setWindowTitle(tr("Export"));
    setRange(0, production_->pieceCount() + 1);
    setMinimumDuration(700);
    connect(&work_, &Background::failed, this, &ProductionRun::failed);
    connect(this, &ProductionRun::canceled, &work_, &Background::cancel);
    connect(this, &ProductionRun::canceled, this, &QObject::deleteLater);
    connect(this, &ProductionRun::failed, this, &QObject::deleteLater);
    connect(this, &ProductionRun::written, this, &QObject::deleteLater);
    make(0);
}

void ProductionRun::make(int piece) {
    setValue(piece);
    work_.run([this, piece, production = production_, path = path_]() -> Background::Finish {
        if (piece < production->pieceCount()) {
            production->compute(piece);
            return [this, piece] {
                production_->paint(piece);
                make(piece + 1);
            };
        }
        production->save(path);
        return [this] { emit written(); };
    });
}

}  // namespace credence
