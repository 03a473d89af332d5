#pragma once

#include "core/live/application.h"
#include "ui/lesson/draft.h"

namespace credence {

/// The application in the window, with its changes as signals.
class WindowApplication final : public QObject, public Application {
    Q_OBJECT

public:
    using Service = std::function<void(const ServiceRequest& request)>;

    WindowApplication(Document& document, LiveReport& liveReport, LessonSession& session, Draft& windowDraft);

    /// The commands that need this service appear in the menus that are made afterwards.
    void provide(const std::string& name, Service service) { services_[name] = std::move(service); }
    /// `finder` gives the slot of the panel that has the keyboard's focus.
    void setPanelFinder(std::function<std::string()> finder) { panelFinder_ = std::move(finder); }

signals:
    /// Commands, panes or tools may have changed. It is not sent during a drag.
    void viewsChanged() override;
    void statusChanged() override;

private:
    bool offers(const std::string& service) const override { return services_.contains(service); }
    void serve(const ServiceRequest& request) override { services_.at(request.service)(request); }
    std::string panelInUse() const override { return panelFinder_(); }

    std::map<std::string, Service> services_;
    std::function<std::string()> panelFinder_;
};

}  // namespace credence
