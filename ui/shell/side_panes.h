#pragma once

#include "ui/shell/menus.h"

namespace credence {

/// Shows and hides the columns beside the page, as the application's layout says.
class SidePanes final : public QObject {
public:
    SidePanes(MainWindow& window, Menus& menus);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange();

    MainWindow& window_;
    std::optional<LayoutView> shown_;
};

}  // namespace credence
