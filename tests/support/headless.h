#pragma once

#include "core/engine/editing.h"
#include "core/live/application.h"
#include "support/checks.h"

namespace credence {

/// A front end with no screen. It offers every service, and only notes which were asked for.
class Headless final : public Workspace {
public:
    explicit Headless(const std::string& lab, Application::Platform platform = Application::Platform::Window)
        : Workspace(sceneOf(lab), [](const Lab& opened) { return newScene(opened); }), app(*this, platform) {
        app.draft = &draft;
        live.followWorkspace();
    }

    /// Takes jobs, and never answers them.
    class Live final : public LiveScene, private JobRunner {
    public:
        using LiveScene::LiveScene;

    private:
        JobRunner& runner() override { return *this; }
        void submit(Job /*job*/) override {}
        void setPacing(double /*pace*/, bool /*paused*/) override {}
        void grantStep() override {}
        void shownSceneChanged() override {}
        void reportChanged() override {}
        void becameCurrent() override {}
        void learningChanged() override {}
        void playbackChanged() override {}
        void wantTicks() override {}
        void notify(const std::string& /*notices*/) override {}
    };

    class Teaching final : public LiveLesson {
    public:
        explicit Teaching(Headless& front) : LiveLesson(front, front.live), front_(front) {}

    private:
        void placeChanged() override { front_.app.followPlace(); }
        void coverChanged() override {}
        void store(const std::string& /*key*/, const std::string& /*text*/) override {}
        std::string stored(const std::string& /*key*/) const override { return {}; }
        void setVisitor(const std::string& /*key*/, const std::string& /*student*/) override {}
        std::string visitor(const std::string& /*key*/) const override { return {}; }

        Headless& front_;
    };

    class Draft final : public LessonDraft {
    public:
        using LessonDraft::LessonDraft;

    private:
        void draftChanged() override {}
        void wantTypesetting() override {}
    };

    class App final : public Application {
    public:
        App(Headless& front, Platform platform)
            : Application(front, front.live, front.teaching, platform,
                          {.widths = {320, 276, 216, 204}, .fitsPhones = platform == Platform::Page}) {}

        std::vector<ServiceRequest> requests;

    private:
        bool offers(const std::string& /*service*/) const override { return true; }
        void serve(const ServiceRequest& request) override { requests.push_back(request); }
        void viewsChanged() override {}
        void statusChanged() override {}
    };

    Live live{*this};
    Teaching teaching{*this};
    Draft draft{*this, live, teaching};
    App app;

private:
    void labChanged() override {
        app.followLab();
        teaching.followLab();
    }
    void changed() override {
        live.followWorkspace();
        teaching.followScene();
    }
    void accepted() override { app.say({}); }
    void turnedDown(const Error& reason) override { app.say(reason.what(), true); }
    void gestureChanged(bool /*active*/) override {}
};

}  // namespace credence
