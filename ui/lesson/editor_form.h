#pragma once

#include <QPlainTextEdit>

#include "ui/lesson/draft.h"
#include "ui/style/qt.h"

namespace credence {

/// A page of the editor: a column of fields, each tied to a part of the draft.
class EditorForm final : public QWidget {
    Q_OBJECT

public:
    /// Finds a field's part of a lesson, given that lesson's selected step.
    template <typename Part>
    using Access = std::function<Part&(Lesson&, LessonStep&)>;
    using Rows = std::vector<std::vector<std::string>>;
    /// A name, and its label.
    using Checkables = std::vector<std::pair<std::string, QString>>;

    EditorForm(Draft& draft, QWidget* parent);

    /// The fields from here on show only for a step that passes.
    void onlyFor(std::function<bool(const LessonStep&)> test) { test_ = std::move(test); }

    QPlainTextEdit* addText(const char* name, const QString& label, const QString& hint, int lines,
                            const Access<std::string>& part);
    void addAmount(const char* name, const QString& label, const Access<double>& part);
    void addSwitch(const char* name, const QString& label, const Access<bool>& part);
    void addChecklist(const char* name, const QString& label, const std::function<Checkables()>& offered,
                      const Access<std::vector<std::string>>& part);
    /// Rows of one-line fields with these hints, and a blank row to add another.
    void addRows(const char* name, const QString& label, const QStringList& hints,
                 const std::function<Rows(const Lesson&, const LessonStep&)>& read,
                 const std::function<void(Lesson&, LessonStep&, const Rows&)>& write);
    /// `show` fills it from the draft.
    void addField(const QString& label, QWidget* field, std::function<void(Lesson&, LessonStep&)> show);
    /// One change of the draft's.
    void edit(const QString& field, const std::function<void(Lesson&, LessonStep&)>& change);

    /// Shows the draft. Unless it is `afresh`, as for another step, what is being typed is left alone.
    void follow(bool afresh);

private:
    struct Field {
        QWidgetList widgets;
        std::function<bool(const LessonStep&)> test;
        std::function<void(Lesson&, LessonStep&)> show;
    };

    Draft& draft_;
    QBoxLayout* column_;
    std::vector<Field> fields_;
    std::function<bool(const LessonStep&)> test_;
    bool following_ = false;
    bool editing_ = false;
    bool afresh_ = false;
};

}  // namespace credence
