#pragma once

#include "core/base/cancellation.h"
#include "core/course/course.h"
#include "core/page/theme.h"
#include "ui/system/files.h"

namespace credence {

/// A file that is made piece by piece, so that the window can stay alive meanwhile. Call compute(0), paint(0),
/// compute(1) and so on, and then save(). Each may throw Error.
class Production {
public:
    virtual ~Production() = default;

    virtual int pieceCount() const { return 1; }
    /// The slow part, on any thread.
    virtual void compute(int piece) = 0;
    /// On the thread that draws.
    virtual void paint(int piece) = 0;
    /// The file's bytes, on any thread.
    virtual std::string finish() = 0;

    /// Finishes, and writes the result, on any thread.
    virtual void save(const std::string& path) {
        const std::string bytes = finish();
        throwIfCancelled();
        writeAtomically(path, bytes);
    }

    std::vector<std::string> warnings;
};

/// A PDF on A4 with every step's words, plots and derivation, then the answers, and the glossary. Homework has room to
/// write instead, and the numbers of `student` if it is personal.
std::shared_ptr<Production> handoutProduction(Lesson lesson, const Theme& theme, std::string student = {});

/// A Jupyter notebook with the same words and plots, in which each listing can be run.
std::shared_ptr<Production> notebookProduction(Lesson lesson, const Theme& theme);

/// A PDF of 16:9 slides, with a page for each thing that a presenter reveals.
std::shared_ptr<Production> slidesProduction(Lesson lesson, const Theme& theme);

/// A handout of those lessons of the course, with contents, the map, the notation and the glossary. Each lesson's
/// answers stand at its end.
std::shared_ptr<Production> bookProduction(const Theme& theme, std::vector<CourseEntry> lessons = course());

}  // namespace credence
