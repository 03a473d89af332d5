#pragma once

#include <QBuffer>
#include <QPdfWriter>

#include "core/course/guide.h"
#include "core/course/printed_step.h"
#include "core/page/theme.h"
#include "ui/publish/pdf_bookmarks.h"
#include "ui/style/qt.h"

namespace credence {

/// Pages of A4 that are filled block by block and printed afterwards, so that a page can quote a later one's number.
/// Lengths are pixels, 96 to the inch. It is for the thread that draws, but for bytes().
class Paper {
public:
    /// Paints a block, with its top left corner at the origin.
    using Draw = std::function<void(QPainter&)>;
    static constexpr double width = PrintedStep::textWidth;

    Paper(std::string title, const Theme& theme) : title_(std::move(title)), theme_(theme) {}

    const Theme& theme() const { return theme_; }
    /// Also the number of the page that is being filled.
    int pageCount() const { return static_cast<int>(pages_.size()); }

    /// `footer` stands beside the number of this page and those after it. A cover has neither.
    void newPage(const QString& footer, bool isCover = false);
    /// Of the next block that is placed. After a chapter's bookmark, the others stand under that one.
    void bookmark(std::string title, bool isChapter = false);
    double room() const;
    /// Turns the page unless so much still fits, or little is on it.
    void keepRoom(double height);
    void skip(double height);
    /// At the next free place. What is taller than the room on a fresh page is shrunk to fit.
    void place(double height, Draw draw);
    void putText(const QString& text, const QFont& font, Colour ink);
    /// A small line in grey, with σ_y as a subscript.
    void putNote(const std::string& text);
    /// A row at a time, so that it can run over pages.
    void putGuide(const GuidePage& page);

    /// Prints the pages up to that number, and after the last one closes the file.
    void printUpTo(int page);
    std::string bytes() const { return withBookmarks(buffer_.data().toStdString(), bookmarks_); }

private:
    struct Block {
        double top;
        double scale;
        Draw draw;
    };
    struct Page {
        QString footer;
        bool isCover;
        std::vector<Block> blocks;
    };

    void putHtml(const QString& html, double following);
    void print(const Page& page);

    std::string title_;
    const Theme& theme_;
    std::vector<Page> pages_;
    std::vector<PdfBookmark> bookmarks_;
    std::optional<std::pair<std::string, bool>> awaitedBookmark_;
    bool hasChapters_ = false;
    double top_ = 0;
    int printed_ = 0;
    QBuffer buffer_;
    std::optional<QPdfWriter> writer_;
    QPainter painter_;
};

}  // namespace credence
