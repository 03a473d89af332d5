#pragma once

#include <QTextDocument>
#include <QTextObjectInterface>

#include "core/course/rich_text.h"
#include "ui/lesson/equation.h"

namespace credence {

/// Markdown with its insets, and with σ_y as a subscript. It shows no HTML and loads nothing.
class Caption final : public QTextDocument, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    Caption();
    /// Matches the _y of σ_y, and captures the y.
    static const QRegularExpression& subscript();
    /// The lesson has the insets' pictures.
    void setText(const RichText& text, const Lesson& lesson, const Theme& theme);
    /// How far maths in the last paragraph may hang below the document's own height.
    double overhang() const { return overhang_; }
    const QString& plainText() const { return plain_; }

    /// A term of the glossary, where it stands in the text.
    struct Entry {
        int position;
        int size;
        QString definition;
    };
    const std::vector<Entry>& entries() const { return entries_; }
    /// −1 for none.
    int entryAt(QPointF place) const;
    QRectF areaOf(int entry) const;

    /// Above 0, an image grows to this height or to the whole width.
    double imageHeight = 0;

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;

protected:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

private:
    /// What is drawn of an inset. They are kept while the text changes, as it does with each live figure.
    struct Drawing {
        std::shared_ptr<Equation> maths;
        QImage image;
    };

    void placeInset(QTextCursor& place, const Inset& inset, const Lesson& lesson, const Theme& theme);
    const Drawing& drawingOf(const QTextFormat& format) const;

    std::map<std::string, Drawing> drawings_;
    std::map<std::string, Drawing> earlier_;
    std::vector<Entry> entries_;
    QString plain_;
    double overhang_ = 0;
};

}  // namespace credence
