#include "ui/lesson/caption.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>

namespace credence {

namespace {

/// Qt's painter would fetch a picture that the document itself declines to load.
void removePictures(QTextDocument& document) {
    for (QTextCursor found = document.find(QString(QChar::ObjectReplacementCharacter)); !found.isNull();
         found = document.find(QString(QChar::ObjectReplacementCharacter))) {
        found.removeSelectedText();
    }
}

void lowerSubscripts(QTextDocument& document) {
    static const QRegularExpression subscript(R"((?<=(?<![\p{L}_])\p{L})_[\p{L}\d]{1,5}(?![\p{L}\d_]))");
    QTextCharFormat lowered;
    lowered.setVerticalAlignment(QTextCharFormat::AlignSubScript);
    for (QTextCursor found = document.find(subscript); !found.isNull(); found = document.find(subscript, found)) {
        QTextCharFormat format = found.charFormat();
        format.merge(lowered);
        found.insertText(found.selectedText().mid(1), format);
    }
}

}  // namespace

Caption::Caption() {
    setDocumentMargin(0);
    setUndoRedoEnabled(false);
}

void Caption::setText(const QString& markdown) {
    setMarkdown(markdown, MarkdownFeatures(MarkdownDialectCommonMark) | MarkdownNoHTML);
    removePictures(*this);
    lowerSubscripts(*this);
    QTextBlockFormat spacing;
    spacing.setTopMargin(0);
    spacing.setBottomMargin(3);
    QTextCursor all(this);
    all.select(QTextCursor::Document);
    all.mergeBlockFormat(spacing);
}

}  // namespace credence
