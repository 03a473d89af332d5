#pragma once

#include "core/course/lesson.h"

namespace credence {

/// How far a reader has come through a lesson.
struct LessonProgress {
    /// Anything that cannot be read is left as new.
    static LessonProgress fromText(const std::string& text);
    std::string toText() const;

    int place = 0;
    std::set<int> seen;
};

/// One student's answers to one lesson or sheet.
struct Work {
    /// The name that picks the numbers of a personal sheet.
    const std::string& seedName() const { return firstName.empty() ? student : firstName; }

    /// It changes with whatever would be handed in.
    std::uint32_t revision() const;

    std::string student;
    std::string studentId;  ///< Optional.
    /// The name under which the answers were begun, if it has been corrected since.
    std::string firstName;

    Json answers = Json::object();   ///< By id.
    std::set<std::string> finished;  ///< Outside homework, the questions that were answered rightly or in writing.
    std::set<std::string> revised;   ///< The questions that their author has changed since they were answered.
};

/// Where a front end keeps texts from one visit to the next. Other tabs and windows use it at the same time.
class Storage {
public:
    virtual ~Storage() = default;

    /// An empty text is forgotten.
    virtual void store(const std::string& key, const std::string& text) = 0;
    virtual std::string stored(const std::string& key) const = 0;
};

/// Keeps the work of each student on one lesson or sheet.
///
/// A student has one record for each title, with the answers to each edition of the questions apart. An edition that
/// is new to them begins with a copy of their answers to the questions that it shares with an earlier edition. So a
/// sheet that is issued again loses nothing, and another sheet of the same title overwrites nothing.
class WorkStore {
public:
    WorkStore(Storage& storage, const Lesson& lesson);

    /// As it is stored now.
    Work load(const std::string& student) const;
    void save(const Work& work);
    bool knows(const std::string& student) const;
    void forget(const std::string& student);

    /// Moves the record to the corrected name. The student's numbers stay as they were.
    void correctName(const std::string& from, const std::string& to);
    /// Gives the student what was answered without a name, where they have no answer of their own.
    void claimUnnamed(const std::string& student);

    /// The key of all the answers to a lesson that is no homework.
    static std::string readersKey(const std::string& title);
    /// The key of the sheet's LessonProgress.
    std::string progressKey() const;
    /// Version 0.1.0 kept one student's work for each sheet. This copies it to that student's record, once, and gives
    /// their name if it did so now.
    std::optional<std::string> migrateSingleStudent();

private:
    std::string keyOf(const std::string& student) const;
    /// An empty object if there is none that can be read.
    Json recordOf(const std::string& student) const;
    void write(const std::string& student, const Json& record);

    Storage& storage_;
    std::string prefix_;
    bool hasStableIds_;
    std::string singleStudentKey_;
    Json questions_ = Json::array();  // what identifies each
    std::string edition_;
};

}  // namespace credence
