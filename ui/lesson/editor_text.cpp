#include "ui/lesson/editor_text.h"

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace credence {

EditorText::EditorText(const std::string& hint, int leastLines, QWidget* parent)
    : QPlainTextEdit(parent), leastLines_(leastLines) {
    setPlaceholderText(translated(hint));
    setTabChangesFocus(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &EditorText::fitHeight);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (!isFilling_) {
            emit edited();
        }
    });
    fitHeight();
}

void EditorText::setText(const std::string& text) {
    const QScopedValueRollback filling(isFilling_, true);
    if (toPlainText().trimmed().toStdString() != text) {
        setPlainText(QString::fromStdString(text));
    }
}

void EditorText::insertParagraph(const std::string& text) {
    insertPlainText((textCursor().atStart() ? "" : "\n\n") + QString::fromStdString(text) + "\n\n");
}

void EditorText::fitHeight() {
    constexpr int frameAndMargins = 14;
    // A plain text's height is counted in lines.
    const int lines = std::max(leastLines_, qCeil(document()->size().height()));
    setFixedHeight(lines * qCeil(QFontMetricsF(font()).lineSpacing()) + frameAndMargins);
}

void EditorText::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    // Lines that are out of sight are only counted once they have been laid out.
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        blockBoundingRect(block);
    }
}

void EditorText::keyPressEvent(QKeyEvent* event) {
    const bool isOffering = completer_ != nullptr && completer_->popup()->isVisible();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isOffering && (isEnter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape)) {
        event->ignore();  // the list takes it
        return;
    }
    if (isEnter && leastLines_ == 1) {
        focusNextChild();
        return;
    }
    QPlainTextEdit::keyPressEvent(event);
    if (offersFor && (isOffering || !event->text().isEmpty())) {
        showOffers();
    }
}

void EditorText::showOffers() {
    offers_ = offersFor(toPlainText().left(textCursor().position()).toStdString());
    if (completer_ == nullptr) {
        completer_ = new QCompleter(&labels_, this);
        completer_->setWidget(this);
        completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
        completer_->popup()->setAccessibleName(tr("Live values"));
        connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
                [this](const QModelIndex& chosen) { takeOffer(chosen.row()); });
    }
    if (offers_.empty()) {
        return completer_->popup()->hide();
    }
    const auto labels = transformed(offers_, [](const ValueOffer& offer) { return translated(offer.label); });
    labels_.setStringList({labels.begin(), labels.end()});
    completer_->complete({0, cursorRect().top(), width(), cursorRect().height() + 4});
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void EditorText::takeOffer(int index) {
    QTextCursor before = textCursor();
    before.setPosition(0, QTextCursor::KeepAnchor);
    before.insertText(QString::fromStdString(offers_.at(index).before));
    setTextCursor(before);
}

bool EditorText::canInsertFromMimeData(const QMimeData* source) const {
    return (markdownFor && (source->hasImage() || source->hasUrls())) || QPlainTextEdit::canInsertFromMimeData(source);
}

void EditorText::insertFromMimeData(const QMimeData* source) {
    const std::optional<std::string> markdown = markdownFor ? markdownFor(*source) : std::nullopt;
    markdown ? insertParagraph(*markdown) : QPlainTextEdit::insertFromMimeData(source);
}

}  // namespace credence
