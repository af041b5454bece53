#pragma once

#include "tests/netdebug/streams.h"
#include "tests/support/test.h"
#include "widgets/world/scene.h"

#include <QAbstractItemModel>
#include <QWidget>

namespace seedscope::test {

/// Streams that have been read and compared.
struct Run {
    Run(std::initializer_list<std::string> streams) {
        for (const std::string& text : streams) {
            Trace::Stream stream = feed(trace, text);
            trace.close(stream);
        }
        while (monitor.update(trace)) {
        }
    }

    [[nodiscard]] ScenePointer at(double t, const SceneRequest& request = {}) const {
        return std::make_shared<Scene>(sceneAt(trace, monitor, request, t));
    }

    Trace trace;
    Monitor monitor;
};

/// A peer whose entities stand still from 0 to 4 s, on a clock that all such peers share. Both
/// texts have single quotes for double ones.
inline std::string stillPeer(std::string_view role, std::string_view name, std::string entities,
                             std::string hello = "") {
    std::ranges::replace(entities, '\'', '"');
    std::ranges::replace(hello, '\'', '"');
    std::string text = helloLine(role, name, ",\"epoch\":1000" + hello);
    for (int tick = 0; tick <= 16; ++tick) {
        text += frameLine(tick / 4.0, entities, fmt::format(",\"tick\":{}", tick));
    }
    return text;
}

inline void open(QWidget& widget, QSize size) {
    widget.resize(size);
    widget.show();
    QVERIFY(QTest::qWaitForWindowActive(&widget));
}

inline QStringList columnOf(const QAbstractItemModel& model, int column) {
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row) {
        cells << model.index(row, column).data().toString();
    }
    return cells;
}

/// The cells of the first row with that heading. None if there is no such row.
inline QStringList rowCalled(const QAbstractItemModel& model, const QString& heading) {
    QStringList cells;
    for (int row = 0; row < model.rowCount() && cells.empty(); ++row) {
        if (model.headerData(row, Qt::Vertical).toString().trimmed() == heading) {
            for (int column = 0; column < model.columnCount(); ++column) {
                cells << model.index(row, column).data().toString();
            }
        }
    }
    return cells;
}

} // namespace seedscope::test
