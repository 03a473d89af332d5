#include "ui/shell/help_dialogs.h"

#include <QStackedWidget>
#include <QTextBrowser>

#include "core/data/data_source.h"
#include "ui/lesson/guide_html.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

QTextBrowser* browserOf(const QString& title, const QString& html, QWidget* parent) {
    auto* text = named("text", new QTextBrowser(parent));
    text->setAccessibleName(title);
    text->setFrameShape(QFrame::NoFrame);
    text->setOpenLinks(false);
    text->document()->setDocumentMargin(18);
    text->setHtml(html);
    return text;
}

class HelpDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(credence::HelpDialog)

public:
    HelpDialog(const QString& title, const QString& html, QSize size, QWidget* parent) : QDialog(parent) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        resize(size);
        columnOf(this, {browserOf(title, html, this)}, 0);
    }
};

using Rows = std::vector<std::pair<QString, QString>>;

QString section(const QString& title, const Rows& rows) {
    QString html = "<h3>" + title + "</h3><table cellpadding=2>";
    for (const auto& [left, right] : rows) {
        html += "<tr><td width=190><b>" + left.toHtmlEscaped() + "</b></td><td>" + right.toHtmlEscaped() + "</td></tr>";
    }
    return rows.empty() ? QString() : html + "</table>";
}

}  // namespace

void showKeys(const std::vector<HelpSection>& help, QWidget& parent) {
    QString html;
    for (const HelpSection& part : help) {
        html += section(translated(part.title), transformed(part.rows, [](const HelpRow& row) {
                            return std::pair(translated(row.input), translated(row.effect));
                        }));
    }
    (new HelpDialog(HelpDialog::tr("Mouse, touch and keys"), html, {620, 640}, &parent))->show();
}

void showGuide(LessonSession& session, QWidget& parent) {
    QDialog* dialog = named("guide", oneOff<QDialog>(&parent));
    dialog->setWindowTitle(HelpDialog::tr("Guide to the Course"));
    auto* pages = new QStackedWidget(dialog);
    QBoxLayout* tabs = rowOf(nullptr, {}, 5, {18, 10, 18, 8});
    const QPalette& colours = parent.palette();
    for (const GuidePage& page : concatenated(courseMap(), courseReference())) {
        const QString html =
            guideHtml(page.parts, {colours.color(QPalette::Highlight), colours.color(QPalette::PlaceholderText)});
        QTextBrowser* text = browserOf(translated(page.title), html, pages);
        pages->addWidget(text);
        QObject::connect(text, &QTextBrowser::anchorClicked, dialog, [dialog, &session](const QUrl& lesson) {
            session.openBuiltIn(lesson.toString().toStdString());
            dialog->close();
        });
        QToolButton* tab = sharingRow(chipButton(asciiLower(page.title), translated(page.title), 26, dialog));
        tab->setAutoExclusive(true);
        tab->setChecked(pages->count() == 1);
        QObject::connect(tab, &QToolButton::toggled, pages, [=](bool on) {
            if (on) {
                pages->setCurrentWidget(text);
            }
        });
        tabs->addWidget(tab);
    }
    columnOf(dialog, {tabs, pages}, 0);
    dialog->resize(QSize(800, 680).boundedTo(parent.size()));
    dialog->show();
}

void showAbout(QWidget& parent) {
    using H = HelpDialog;
    Rows credits;
    for (const DataSource& set : dataSources()) {
        if (set.real) {
            credits.emplace_back(translated(set.label), QString::fromStdString(set.note));
        }
    }
    const QString html =
        H::tr(
            "<h2>Credence %1</h2><p>Bayesian machine learning, live. It works offline and sends nothing anywhere.</p>"
            "<p>Free software under the GNU General Public License, version 3, with no warranty.</p>")
            .arg(QCoreApplication::applicationVersion());
    (new HelpDialog(H::tr("About Credence"), html + section(H::tr("Bundled data"), credits), {620, 440}, &parent))
        ->show();
}

}  // namespace credence
