#pragma once

#include <QCompleter>
#include <QStringListModel>

#include "core/live/editor/editor_views.h"
#include "ui/style/qt.h"

namespace credence {

/// A text of the editor. It grows with its content, completes live values, and takes a pasted image.
class EditorText final : public QPlainTextEdit {
    Q_OBJECT

public:
    EditorText(const std::string& hint, int leastLines, QWidget* parent);

    /// It announces no edit.
    void setText(const std::string& text);
    void insertParagraph(const std::string& text);

    // Each of these may be left empty.
    std::function<std::vector<ValueOffer>(const std::string& before)> offersFor;
    /// Gives the Markdown for an image, or nothing if the data are no image.
    std::function<std::optional<std::string>(const QMimeData&)> markdownFor;

signals:
    void edited();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void fitHeight();
    void showOffers();
    void takeOffer(int index);

    int leastLines_;
    bool isFilling_ = false;
    std::vector<ValueOffer> offers_;
    QStringListModel labels_;
    QCompleter* completer_ = nullptr;
};

}  // namespace credence
