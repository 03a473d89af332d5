#pragma once

#include "core/data/tables/table.h"
#include "ui/style/qt.h"

namespace credence {

/// The fields that overrule the reader of a table.
class RuleFields final : public QWidget {
    Q_OBJECT

public:
    RuleFields(const TypedRules& typed, QWidget* parent);

    TypedRules typed() const;
    /// Shows what the reader chose where it was left to.
    void follow(const Table& table);

signals:
    void changed();

private:
    void add(const char* rule, const QString& label, const QString& help, QWidget* field);
    QLineEdit* addText(const char* rule, const QString& label, const QString& help, const QString& hint);
    QComboBox* addMenu(const char* rule, const QString& label, const std::vector<std::pair<QString, QString>>& choices);

    QGridLayout* grid_;
    QLineEdit* header_;
    QLineEdit* encoding_;
    QComboBox* separator_;
    QComboBox* sheet_;
};

}  // namespace credence
