#include "ui/shell/pictures_dialog.h"

#include <QHeaderView>
#include <QTableWidget>

namespace credence {

PicturesDialog::PicturesDialog(const LoadedData& loaded, const PicturePreview& preview, QWidget* parent)
    : CheckedDialog(tr("Use These Images"), parent) {
    constexpr int sampleHeight = 42;
    setWindowTitle(tr("Open %1").arg(QString::fromStdString(loaded.data.source)));
    auto* table = named("classes", new QTableWidget(static_cast<int>(preview.classes.size()), 4, this));
    table->setAccessibleName(tr("The classes"));
    table->setHorizontalHeaderLabels({tr("Class"), tr("Training"), tr("Test"), tr("Samples")});
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->verticalHeader()->setDefaultSectionSize(sampleHeight + 6);
    table->horizontalHeader()->setStretchLastSection(true);
    table->setColumnWidth(0, 220);
    table->setTextElideMode(Qt::ElideMiddle);
    table->setWordWrap(false);
    int row = 0;
    for (const PicturePreview::Class& each : preview.classes) {
        int column = 0;
        for (const std::string& text :
             {each.name, withThousands(each.training), withThousands(each.test), std::string()}) {
            auto* cell = new QTableWidgetItem(QString::fromStdString(text));
            cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
            table->setItem(row, column++, cell);
        }
        const Pixels& strip = each.samples;
        const QImage image(strip.rgb.data(), strip.width, strip.height(), qsizetype{3} * strip.width,
                           QImage::Format_RGB888);
        table->item(row++, 3)->setData(Qt::DecorationRole, QPixmap::fromImage(image.copy().scaledToHeight(
                                                               sampleHeight, Qt::SmoothTransformation)));
    }
    columnOf(this, {{table, 1}, verdict_, buttons_}, 12, {16, 16, 16, 16});
    check([&] { return QString::fromStdString(joined(concatenated({preview.summary}, loaded.warnings), " ")); });
    resize(760, 560);
}

}  // namespace credence
