#include "ui/lesson/caption.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

#include "ui/style/to_qt.h"

namespace credence {
namespace {

constexpr int insetObject = QTextFormat::UserObject + 1;
constexpr int insetKey = QTextFormat::UserProperty + 1;
constexpr int isInline = QTextFormat::UserProperty + 2;
/// MD_FLAG_TABLES, of the md4c inside Qt, which names it only among the rest of GitHub's dialect.
constexpr int markdownTables = 0x0100;

/// Qt's painter would fetch a picture that the document itself declines to load.
void removePictures(QTextDocument& document) {
    for (QTextCursor found = document.find(QString(QChar::ObjectReplacementCharacter)); !found.isNull();
         found = document.find(QString(QChar::ObjectReplacementCharacter))) {
        found.removeSelectedText();
    }
}

void lowerSubscripts(QTextDocument& document) {
    const QRegularExpression& subscript = Caption::subscript();
    QTextCharFormat lowered;
    lowered.setVerticalAlignment(QTextCharFormat::AlignSubScript);
    for (QTextCursor found = document.find(subscript); !found.isNull(); found = document.find(subscript, found)) {
        QTextCharFormat format = found.charFormat();
        format.merge(lowered);
        found.insertText(found.selectedText().mid(1), format);
    }
}

void styleBlocks(QTextDocument& document, const Theme& theme) {
    const double size = document.defaultFont().pixelSize();
    const double gap = document.property("roomy").toBool() ? 0.6 * size : 3;
    document.setIndentWidth(1.6 * size);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor place(block);
        QTextBlockFormat spacing;
        spacing.setTopMargin(0);
        const double outsideTables = block.textList() != nullptr ? gap * 0.6 : gap;
        spacing.setBottomMargin(place.currentTable() != nullptr ? 0 : outsideTables);
        place.mergeBlockFormat(spacing);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat look = table->format();
            look.setBorder(0.5);
            look.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setCellSpacing(0);
            look.setBorderBrush(toQt(theme.border));
            look.setBorderCollapse(false);
            look.setCellPadding(0.3 * size);
            look.setBottomMargin(gap);
            table->setFormat(look);
        }
    }
}

/// In one block, so that it has one background.
void placeListing(QTextCursor& place, const Inset& listing, const Theme& theme) {
    constexpr double relativeSize = 0.8;
    const int size = place.document()->defaultFont().pixelSize();
    QTextBlockFormat background;
    background.setBackground(toQt(theme.surface));
    place.mergeBlockFormat(background);
    QFont font("monospace");
    font.setStyleHint(QFont::Monospace, QFont::PreferNoShaping);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(qRound(relativeSize * size));
    const std::map<std::string, Colour> colours{{"plain", theme.ink},
                                                {"comment", theme.muted},
                                                {"number", theme.line(Role::Prior)},
                                                {"call", theme.accent},
                                                {"keyword", theme.ink}};
    for (const Highlight& part : listing.parts) {
        QTextCharFormat format;
        font.setBold(part.kind == "keyword");
        format.setFont(font);
        format.setForeground(toQt(colours.at(part.kind)));
        place.insertText(QString::fromStdString(part.text).replace('\n', QChar::LineSeparator), format);
    }
}

}  // namespace

const QRegularExpression& Caption::subscript() {
    static const QRegularExpression pattern(R"((?<=(?<![\p{L}_])\p{L})_([\p{L}\d]{1,5})(?![\p{L}\d_]))");
    return pattern;
}

Caption::Caption() {
    setDocumentMargin(0);
    setUndoRedoEnabled(false);
    documentLayout()->registerHandler(insetObject, this);
}

void Caption::setText(const RichText& text, const Lesson& lesson, const Theme& theme) {
    static const QRegularExpression mark("\uE000(\\d+)\uE001");
    setMarkdown(QString::fromStdString(text.markdown), MarkdownFeatures::fromInt(markdownTables) | MarkdownNoHTML);
    removePictures(*this);
    styleBlocks(*this, theme);
    earlier_ = std::exchange(drawings_, {});
    entries_.clear();
    overhang_ = 0;
    lowerSubscripts(*this);
    plain_ = toPlainText();
    for (QTextCursor found = find(mark); !found.isNull(); found = find(mark, found)) {
        // A character reference can spell a mark that stands for nothing.
        if (const std::size_t number = found.selectedText().mid(1).chopped(1).toULong(); number < text.insets.size()) {
            plain_.replace(found.selectedText(), QString::fromStdString(text.insets[number].text));
            placeInset(found, text.insets[number], lesson, theme);
        }
    }
    earlier_.clear();
}

void Caption::placeInset(QTextCursor& place, const Inset& inset, const Lesson& lesson, const Theme& theme) {
    if (inset.kind == Inset::Kind::Listing) {
        return placeListing(place, inset, theme);
    }
    QTextCharFormat format = place.charFormat();
    const bool picture = inset.kind == Inset::Kind::Picture;
    const auto& contents = picture ? lesson.images : lesson.pictures;
    if (inset.kind == Inset::Kind::Displayed || (picture && place.selectedText() == place.block().text())) {
        QTextBlockFormat centred;
        centred.setAlignment(Qt::AlignHCenter);
        place.mergeBlockFormat(centred);
    }
    if (inset.kind == Inset::Kind::Term) {
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setUnderlineColor(toQt(theme.accent));
        entries_.push_back({place.selectionStart(), static_cast<int>(QString::fromStdString(inset.text).size()),
                            QString::fromStdString(inset.detail)});
    }
    if (inset.kind == Inset::Kind::Term || !contents.contains(inset.detail)) {
        return place.insertText(QString::fromStdString(inset.text), format);
    }
    const std::string& content = contents.at(inset.detail);
    const std::string key =
        fmt::format("{} {} {} {}", picture, content.size(), inset.detail, joined(inset.values, " "));
    const auto decoded = [&] {
        return picture ? Drawing{.image = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(content)),
                                                           content.starts_with('/') ? "JPEG" : "PNG")}
                       : Drawing{std::make_shared<Equation>("", &content)};
    };
    Drawing& drawing = drawings_[key] = earlier_.contains(key) ? earlier_.at(key) : decoded();
    if (drawing.maths) {
        drawing.maths->follow({}, theme);
        drawing.maths->showValues(inset.values);
        if (const double size = defaultFont().pixelSize();
            inset.kind == Inset::Kind::Inline && place.block() == lastBlock()) {
            overhang_ = std::max(overhang_, drawing.maths->box(size).bottom() - 0.2 * size);
        }
    }
    format.setObjectType(insetObject);
    format.setProperty(insetKey, QString::fromStdString(key));
    format.setProperty(isInline, inset.kind == Inset::Kind::Inline);
    place.insertText(QString(QChar::ObjectReplacementCharacter), format);
}

const Caption::Drawing& Caption::drawingOf(const QTextFormat& format) const {
    static const Drawing none;
    const auto found = drawings_.find(format.stringProperty(insetKey).toStdString());
    return found == drawings_.end() ? none : found->second;
}

QSizeF Caption::intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& format) {
    const Drawing& drawing = drawingOf(format);
    const double size = defaultFont().pixelSize();
    const double room = textWidth() > 0 ? textWidth() - 2 : HUGE_VAL;
    if (!drawing.maths) {
        const QSizeF natural = QSizeF(drawing.image.size()) * size / 15;
        return natural.scaled(imageHeight > 0 ? QSizeF(room, imageHeight) : natural.boundedTo({room, 15 * size}),
                              Qt::KeepAspectRatio);
    }
    const QRectF box = drawing.maths->box(size);
    if (format.boolProperty(isInline)) {
        return {box.width() + 0.16 * size,
                std::max(1.0, -box.top())};  // what hangs below the baseline is drawn beyond this
    }
    return box.size() * std::min(1.0, room / box.width()) + QSizeF(0, 0.4 * size);
}

void Caption::drawObject(QPainter* painter, const QRectF& area, QTextDocument* /*document*/, int /*position*/,
                         const QTextFormat& format) {
    const Drawing& drawing = drawingOf(format);
    const double size = defaultFont().pixelSize();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (!drawing.maths) {
        painter->drawImage(area, drawing.image);
    } else if (format.boolProperty(isInline)) {
        const QRectF box = drawing.maths->box(size);
        drawing.maths->paintAt(*painter, {{area.left() + 0.08 * size, area.bottom() + box.top()}, box.size()});
    } else {
        drawing.maths->paintAt(*painter, area.adjusted(0, 0.2 * size, 0, -0.2 * size));
    }
}

int Caption::entryAt(QPointF place) const {
    const int position = documentLayout()->hitTest(place, Qt::ExactHit);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return position >= entry.position && position < entry.position + entry.size;
    });
    return found == entries_.end() ? -1 : static_cast<int>(found - entries_.begin());
}

QRectF Caption::areaOf(int entry) const {
    const Entry& term = entries_.at(entry);
    const QTextBlock block = findBlock(term.position);
    const QPointF corner = documentLayout()->blockBoundingRect(block).topLeft();
    const int start = term.position - block.position();
    const QTextLine line = block.layout()->lineForTextPosition(start);
    return line.isValid() ? QRectF(QPointF(line.cursorToX(start), line.y()),
                                   QPointF(line.cursorToX(start + term.size), line.y() + line.height()))
                                .translated(corner)
                          : QRectF();
}

}  // namespace credence
