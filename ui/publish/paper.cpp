#include "ui/publish/paper.h"

#include <QAbstractTextDocumentLayout>

#include "ui/lesson/guide_html.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

constexpr QRectF textBlock(64, 56, Paper::width, 1000);

}  // namespace

void Paper::newPage(const QString& footer, bool isCover) {
    pages_.push_back({footer, isCover});
    top_ = textBlock.top();
}

void Paper::bookmark(std::string title, bool isChapter) {
    awaitedBookmark_ = {std::move(title), isChapter};
}

double Paper::room() const {
    return textBlock.bottom() - top_;
}

void Paper::keepRoom(double height) {
    if (height > room() && top_ > textBlock.top() + 100) {
        newPage(QString(pages_.back().footer));
    }
}

void Paper::skip(double height) {
    top_ += height;
}

void Paper::place(double height, Draw draw) {
    keepRoom(height);
    if (const auto awaited = std::exchange(awaitedBookmark_, std::nullopt)) {
        constexpr double pointsPerPixel = 72.0 / 96;
        const auto& [title, isChapter] = *awaited;
        const double top = QPageSize(QPageSize::A4).sizePoints().height() - pointsPerPixel * top_;
        (hasChapters_ && !isChapter ? bookmarks_.back().children : bookmarks_).push_back({title, pageCount() - 1, top});
        hasChapters_ = hasChapters_ || isChapter;
    }
    const double scale = std::min(1.0, room() / height);
    pages_.back().blocks.push_back({top_, scale, std::move(draw)});
    top_ += scale * height + 4;
}

void Paper::putText(const QString& text, const QFont& font, Colour ink) {
    const QFont shaped = shapedFor(font, text);
    const QRectF room({0, 0}, textBlock.size());
    place(QFontMetricsF(shaped).boundingRect(room, Qt::TextWordWrap, text).height(), [=](QPainter& painter) {
        painter.setPen(toQt(ink));
        painter.setFont(shaped);
        painter.drawText(room, Qt::TextWordWrap, text);
    });
}

void Paper::putHtml(const QString& html, double following) {
    const auto text = std::make_shared<QTextDocument>();
    text->setDefaultFont(shapedFor(typeface(12), html));
    text->setDocumentMargin(0);
    text->setHtml(html);
    text->setTextWidth(width);
    keepRoom(text->size().height() + following);
    place(text->size().height(), [text, ink = toQt(theme_.ink)](QPainter& painter) {
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, ink);
        text->documentLayout()->draw(&painter, context);
    });
    skip(-4);
}

void Paper::putNote(const std::string& text) {
    putHtml(QString("<div align=center style='color:%1; font-size:11px'>%2</div>")
                .arg(toQt(theme_.muted).name(), loweredHtml(text)),
            0);
    skip(8);
}

void Paper::putGuide(const GuidePage& page) {
    skip(6);
    // A link on paper leads nowhere, so the lessons are only set apart.
    const GuideLook look{toQt(theme_.accent), toQt(theme_.muted), false};
    for (const GuidePage::Part& part : page.parts) {
        if (!part.heading.empty() || !part.about.empty()) {
            skip(12);
            putHtml(guideHtml({{part.heading, part.about}}, look), 50);
        }
        for (const GuidePage::Row& row : part.rows) {
            putHtml(guideHtml({{.rows = {row}}}, look), 0);
        }
    }
}

void Paper::printUpTo(int page) {
    if (!writer_) {
        buffer_.open(QIODevice::WriteOnly);
        writer_.emplace(&buffer_);
        writer_->setCreator("Credence");
        writer_->setTitle(QString::fromStdString(title_));
        writer_->setResolution(96);
        writer_->setPageSize(QPageSize(QPageSize::A4));
        writer_->setPageMargins({});
        painter_.begin(&*writer_);
    }
    while (printed_ < page) {
        if (printed_ > 0) {
            writer_->newPage();
        }
        print(std::exchange(pages_.at(printed_++), {}));
    }
    if (printed_ == pageCount()) {
        painter_.end();
    }
}

void Paper::print(const Page& page) {
    painter_.fillRect(painter_.viewport(), toQt(theme_.paper));
    if (!page.isCover) {
        const QRectF foot(textBlock.bottomLeft(), QSizeF(width, 50));
        painter_.setPen(toQt(theme_.muted));
        painter_.setFont(shapedFor(typeface(11), page.footer));
        painter_.drawText(foot.adjusted(0, 0, -40, 0), Qt::AlignVCenter, page.footer);
        painter_.drawText(foot, Qt::AlignVCenter | Qt::AlignRight, QString::number(printed_));
    }
    for (const Block& block : page.blocks) {
        painter_.save();
        painter_.translate(textBlock.left(), block.top);
        painter_.scale(block.scale, block.scale);
        block.draw(painter_);
        painter_.restore();
    }
}

}  // namespace credence
