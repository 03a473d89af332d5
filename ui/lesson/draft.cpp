#include "ui/lesson/draft.h"

#include "ui/system/files.h"

namespace credence {

Draft::Draft(Document& document, LiveReport& live, LessonSession& session) : LessonDraft(document, live, session) {
    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &Draft::typesetNext);
}

// One formula at a time, so that each shows as soon as it can.
void Draft::typesetNext() {
    if (const std::optional<MathsJob> job = nextMaths()) {
        typesetting_.run([this, waiting = *job]() -> Background::Finish {
            MathsJob done = waiting;
            done.run();
            return [this, done] {
                takeMaths(done);
                if (!pause_.isActive()) {
                    typesetNext();
                }
            };
        });
    }
}

void Draft::save(const std::string& path) {
    writeAtomically(path, fileText());
    noteSaved();
}

}  // namespace credence
