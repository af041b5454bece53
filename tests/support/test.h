#pragma once

#include "genlib/core/result.h"

#include <QDir>
#include <QTest>

#include <stdexcept>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
#else
#include <QCoreApplication>
#endif

namespace seedscope::test {

#ifdef QT_WIDGETS_LIB
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

template <class Test>
int run(int argc, char** argv) {
    const Application application(argc, argv);
    Test test;
    return QTest::qExec(&test, argc, argv);
}

/// The value of a result that has to succeed. Qt Test reports the exception as a failure.
template <class T>
T must(Result<T> result) {
    if (!result) {
        qWarning("%s", result.error().message.c_str());
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// The message of a result that has to fail.
template <class T>
QString messageOf(const Result<T>& result) {
    return result ? QStringLiteral("(no error)") : QString::fromStdString(result.error().message);
}

/// One of the built programs, such as "seedscope-sandbox".
inline QString program(const QString& name) {
    return QDir(SEEDSCOPE_BIN_DIR).filePath(name);
}

/// A folder of outside test data. Tests that need one skip themselves where it is absent.
inline QDir outsideData(const QString& name) {
    return {QDir(SEEDSCOPE_SOURCE_DIR).filePath("../shared/data/" + name)};
}

} // namespace seedscope::test

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString whole = QString().append(text);                                              \
        QVERIFY2(whole.contains(part), qPrintable(QString("no '%1' in: %2").arg(part, whole)));    \
    } while (false)

#define SEEDSCOPE_TEST(file, Test)                                                                 \
    int file(int argc, char** argv) {                                                              \
        return seedscope::test::run<Test>(argc, argv);                                             \
    }
