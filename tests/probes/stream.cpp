#include "tests/probes/stream.h"

#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace seedscope::test {
namespace {

QString textOf(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

/// Carries each entity's traits forward from frame to frame, as a reader of the protocol must.
QList<QJsonObject> spelledOut(QList<QJsonObject> lines) {
    const QJsonObject blank{
        {"kind", ""}, {"mode", "interpolated"}, {"shapes", QJsonArray()}, {"props", QJsonObject()}};
    QHash<QString, QJsonObject> known;
    for (QJsonObject& line : lines) {
        QJsonArray entities;
        for (const QJsonValue value : line.value("e").toArray()) {
            QJsonObject entity = value.toObject();
            entity["id"] = entity["id"].toVariant().toString();
            const QString key = line.value("space").toString() + "/" + entity["id"].toString();
            for (const QString& trait : blank.keys()) {
                if (!entity.contains(trait)) {
                    entity[trait] = known.value(key, blank).value(trait);
                }
            }
            entities.append(known[key] = entity);
        }
        if (line.contains("e")) {
            line["e"] = entities;
        }
    }
    return lines;
}

bool isCrowdFrame(const QJsonObject& frame) {
    const int tick = frame["tick"].toInt();
    const QJsonArray entities = frame["e"].toArray();
    if (entities.size() != 2 || frame["t"] != tick / 64.0) {
        return false;
    }
    const QJsonValue first = entities[0];
    const QJsonValue second = entities[1];
    return first["p"] == QJsonArray{tick, 0} && first["kind"] == "monster" &&
           first["teleport"].toBool() == (tick == 5) && second["p"] == QJsonArray{tick, 1} &&
           second["mode"] == (tick < 200 ? "predicted" : "interpolated") &&
           second["props"]["load"].toString().endsWith(QString("_%1").arg(tick));
}

} // namespace

Stream Stream::parse(const QByteArray& text) {
    Stream stream;
    for (const QByteArray& line : text.split('\n')) {
        if (const QJsonDocument json = QJsonDocument::fromJson(line); json.isObject()) {
            stream.lines.append(json.object());
        } else if (!line.isEmpty()) {
            must<void>(badInput("not a JSON object: {}", line.left(200).toStdString()));
        }
    }
    return stream;
}

Stream Stream::read(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        must<void>(badInput("cannot read {}", path.toStdString()));
    }
    return parse(file.readAll());
}

Stream Stream::only(const QString& type) const {
    Stream some = *this;
    some.lines.removeIf([&](const QJsonObject& line) { return line["type"] != type; });
    return some;
}

QList<int> Stream::ticks() const {
    QList<int> ticks;
    for (const QJsonObject& frame : only("frame").lines) {
        ticks.append(frame["tick"].toInt());
    }
    return ticks;
}

QStringList Stream::meaning() const {
    QStringList reports;
    for (const QJsonObject& line : spelledOut(lines)) {
        if (line.contains("t") && line["type"] != "pong") {
            reports.append(textOf(line));
        }
    }
    return reports;
}

QString Stream::faultAsCrowd() const {
    if (lines.value(0)["type"] != "hello" || ticks().isEmpty()) {
        return "it lacks a hello at its start, or frames";
    }
    bool hasWorld = false;
    bool hasRelevant = false;
    for (const QJsonObject& line : spelledOut(lines)) {
        const bool keeps = line["type"] != "gap";
        hasWorld = (hasWorld && keeps) || line["level"] == "cave";
        hasRelevant = (hasRelevant && keeps) || line["client"] == "p1";
        if (line["type"] == "frame" && !(hasWorld && hasRelevant)) {
            return "no world or no relevant before " + textOf(line).right(300);
        }
        if (line["type"] == "frame" && !isCrowdFrame(line)) {
            return "a wrong frame: " + textOf(line).remove('x');
        }
    }
    return {};
}

} // namespace seedscope::test
