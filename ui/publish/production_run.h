#pragma once

#include <QProgressDialog>

#include "ui/document/background.h"
#include "ui/publish/production.h"
#include "ui/style/qt.h"

namespace credence {

/// Takes a production to its file without blocking the window. It shows itself if that takes long, and deletes
/// itself at the end. A run that fails or is cancelled writes nothing.
class ProductionRun final : public QProgressDialog {
    Q_OBJECT
public:
    ProductionRun(std::shared_ptr<Production> production, const QString& path, QWidget* parent);

signals:
    void written();
    void failed(const QString& message);

private:
    void make(int piece);

    std::shared_ptr<Production> production_;
    std::string path_;
    Background work_;
};

}  // namespace credence
