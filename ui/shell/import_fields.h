#pragma once

#include "core/live/views.h"
#include "ui/style/qt.h"

namespace credence {

/// Rows of labelled fields in a table's preview. Each field's object name is its own name.
class ImportFields final : public QWidget {
    Q_OBJECT

public:
    explicit ImportFields(QWidget* parent);

    /// The list must have the same fields each time. What the user has typed stays as it is.
    void setFields(const std::vector<ImportField>& fields);

signals:
    void edited(const std::string& name, const std::string& value);

private:
    struct Shown {
        QLabel* caption;
        QWidget* editor;
        std::vector<MenuChoice> choices;
    };

    Shown add(const ImportField& field);

    QGridLayout* grid_;
    std::vector<Shown> shown_;
};

}  // namespace credence
