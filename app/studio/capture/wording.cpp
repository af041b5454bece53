#include "app/studio/capture/wording.h"

#include "widgets/chrome/controls.h"

#include <QDateTime>
#include <QLocale>

namespace seedscope {

QString whenAndBy(const Capture& capture) {
    const QDateTime when =
        QDateTime::fromString(QString::fromStdString(capture.created), Qt::ISODate);
    QStringList parts = {
        QLocale(QLocale::English).toString(when.toLocalTime(), "d MMM yyyy, HH:mm")};
    if (!capture.version.empty()) {
        parts << "Seedscope " + QString::fromStdString(capture.version);
    }
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString noteOf(const Capture& capture) {
    constexpr qsizetype longest = 2000;
    const QString note = QString::fromStdString(capture.note);
    return note.isEmpty()          ? QObject::tr("No note")
           : note.size() > longest ? note.left(longest) + "…"
                                   : note;
}

QString subjectOf(const Capture& capture) {
    QStringList parts;
    if (capture.seed) {
        const Recipe& recipe = capture.seed->recipe;
        parts << QObject::tr(capture.seed->digest.empty() ? "%1, seed %2, which fails"
                                                          : "%1, seed %2")
                     .arg(QString::fromStdString(recipe.generator->name))
                     .arg(recipe.seed);
    }
    if (capture.incident) {
        QStringList causes;
        for (const CapturedFinding& finding : capture.incident->findings) {
            causes << QString::fromStdString(finding.cause);
        }
        causes.removeDuplicates();
        parts << counted(std::ssize(capture.incident->peers), "peer", "peers")
              << (causes.empty() ? QObject::tr("no findings") : causes.join(", "));
    }
    return parts.join(" · ");
}

} // namespace seedscope
