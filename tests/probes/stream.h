#pragma once

#include <QJsonObject>
#include <QList>

namespace seedscope::test {

/// Lines of the protocol, as plain JSON.
struct Stream {
    /// Throws on a line that is no JSON object.
    static Stream parse(const QByteArray& text);
    static Stream read(const QString& path);

    [[nodiscard]] Stream only(const QString& type) const;
    [[nodiscard]] QList<int> ticks() const;

    /// The timed reports but for pongs, with all that holds for each entity spelt out. Streams
    /// that mean the same give the same text.
    [[nodiscard]] QStringList meaning() const;

    /// What is wrong with this as a part of a crowd (see `Game`) for one who knows no other part.
    [[nodiscard]] QString faultAsCrowd() const;

    QList<QJsonObject> lines;
};

} // namespace seedscope::test
