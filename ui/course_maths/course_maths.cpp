#include "ui/course_maths/course_maths.h"

#include <QFile>

#include "core/base/json.h"
#include "core/course/course.h"

namespace credence {

void offerCourseMaths() {
    setCourseMaths([](const std::string& lesson) {
        static const Json tables = [] {
            QFile file(":/course_maths.json");
            return file.open(QIODevice::ReadOnly) ? Json::parse(file.readAll().toStdString()) : Json::object();
        }();
        return tables.value(lesson, "");
    });
}

}  // namespace credence
