/** Without case, accents, spaces and punctuation. */
export const titleKey = (title: string): string =>
  title
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ı', 'i')
    .replace(/[^\p{L}\p{N}]/gu, '');

const words = {
  team: 'team, team name',
  /** The whole name, or beside one half of it the other: "Name" and "Vorname", but "Nombre" and "Apellidos". */
  name: 'name, nom, nombre, nombres, nome, naam, namn, navn, nama, имя, ім’я, 名前, 이름, الاسم, नाम',
  fullName: `full name, student name, pupil name, vollständiger name, nom complet, nombre completo, nome completo,
    imię i nazwisko, ad soyad, adı soyadı, фио, піб, 姓名, 氏名, 성명, họ và tên`,
  firstName: `first name, first names, given name, given names, forename, forenames, vorname, vornamen, rufname, prénom,
    prénoms, primer nombre, primeiro nome, nome próprio, voornaam, förnamn, fornavn, etunimi, imię, jméno, prenume,
    keresztnév, όνομα, nama depan, الاسم الأول, שם פרטי, पहला नाम`,
  /** Too short to be told from a pupil's name, except beside a surname's title. */
  shortFirstName: 'first, ad, adı, tên, 名, 名字',
  surname: `surname, last name, family name, nachname, familienname, zuname, nom de famille, apellido, apellidos,
    apellido(s), primer apellido, segundo apellido, apellido paterno, apellido materno, sobrenome, apelido, cognome,
    achternaam, efternamn, etternavn, efternavn, sukunimi, nazwisko, příjmení, nume, vezetéknév, επώνυμο, soyad, soyadı,
    фамилия, прізвище, nama belakang, اسم العائلة, שם משפחה, उपनाम, 姓, 姓氏, 苗字, 성`,
  shortSurname: 'last, họ',
  id: 'id, team id, external id',
  organisation: `organisation, organization, school, institution, university, affiliation, schule, école, escuela,
    escola, scuola, szkoła, okul, школа, 学校, 학교`,
  group: `group, class, category, division, klasse, gruppe, classe, groupe, clase, grupo, turma, gruppo, klas, klasa,
    třída, sınıf, класс, группа, клас, 班级, クラス, 반`,
  groups: 'groups',
};

export type Meaning = keyof typeof words;

let meanings: Map<string, Meaning> | undefined;

/** What a column holds, if its title is a usual one. */
export function meaningOf(title: string): Meaning | undefined {
  meanings ??= new Map(
    Object.entries(words).flatMap(([meaning, list]) =>
      list.split(',').map((word) => [titleKey(word), meaning as Meaning]),
    ),
  );
  return title.length > 100 ? undefined : meanings.get(titleKey(title));
}
