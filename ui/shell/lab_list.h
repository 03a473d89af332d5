#pragma once

#include <QListWidget>

#include "ui/document/document.h"

namespace credence {

/// The labs under their sections; choosing one opens it.
class LabList final : public QListWidget {
    Q_OBJECT

public:
    LabList(Document& document, QWidget* parent);
};

}  // namespace credence
