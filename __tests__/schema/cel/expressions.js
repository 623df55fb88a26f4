// Model-written expressions, sorted by what kube-apiserver 1.34.3 does with each as a rule on this object.
import { INTEGER, keyed, listOf, mapOf, objectOf, OPEN, SET } from '../../support/definitions.js';

const text = { type: 'string', maxLength: 64 };
const few = { maxItems: 8 };
const port = objectOf({ name: text, number: INTEGER }, { required: ['name'] });

export const schema = objectOf({
  name: text,
  absent: text,
  blank: { ...text, nullable: true },
  count: INTEGER,
  ratio: { type: 'number' },
  on: { type: 'boolean' },
  either: { 'x-kubernetes-int-or-string': true, maxLength: 16 },
  wait: { type: 'string', format: 'duration' },
  day: { type: 'string', format: 'date' },
  moment: { type: 'string', format: 'date-time' },
  blob: { ...text, format: 'byte' },
  words: listOf(text, few),
  zones: listOf(text, { ...few, ...SET }),
  numbers: listOf(INTEGER, few),
  ports: listOf(port, { ...few, ...keyed('name') }),
  groups: listOf(listOf(port, { ...few, ...keyed('name') }), few),
  labels: mapOf(text, { maxProperties: 8 }),
  limits: objectOf({ cpu: text, memory: text }),
  requests: objectOf({ cpu: text, memory: text }),
  free: OPEN,
  namespace: text,
  'max-age': INTEGER,
  'a.b/c': INTEGER,
  x__y: INTEGER,
});

const [http, admin] = [
  { name: 'http', number: 80 },
  { name: 'admin', number: 9000 },
];

export const object = {
  name: 'café-😀',
  blank: null,
  count: 7,
  ratio: 2,
  on: true,
  either: '25%',
  wait: '2d',
  day: '2024-02-29',
  moment: '2024-03-10T23:30:05.25-02:00',
  blob: 'aGk=',
  words: ['b', 'a', 'b'],
  zones: ['west', 'east'],
  numbers: [3, 1, 2],
  ports: [http, admin],
  groups: [
    [http, admin],
    [admin, http],
  ],
  labels: { team: 'shop', 'a.b/c': '' },
  limits: { cpu: '500m' },
  free: { any: 1 },
  namespace: 'shop',
  'max-age': 1,
  'a.b/c': 2,
  x__y: 3,
};

const lines = ({ raw: [text] }) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export const holding = lines`
  self.count == 7 && self.ratio == 2.0 && self.on
  self.count > self.ratio && 2u < 2.5 && 1 <= 1u && dyn(1) == 1.0
  7 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1 && 7u % 2u == 1u && .5 + 1e1 == 10.5
  0x10 == 16 && -9223372036854775808 < 0 && 1.0 / 0.0 > 1e308
  'a' < 'b' && '\uffff' < '😀' && b'a' < b'b' && false < true
  type(self.either) == string && type(self.count) == int && type(self.ratio) == double && type(self.labels) == map
  type(self.wait) == google.protobuf.Duration && type(null) == null_type && type(int) == type
  self.either == '25%' && self.either != 25
  has(self.name) && !has(self.absent) && !has(self.blank) && has(self.labels.team) && !has(self.labels.other)
  self.__namespace__ == 'shop' && self.namespace == 'shop'
  self.max__dash__age == 1 && self.a__dot__b__slash__c == 2 && self.x__underscores__y == 3
  self.absent == 'x' || true
  !(self.absent == 'x' && false)
  (self.on ? 1 : 1 / (self.count - 7)) == 1
  self.zones == ['east', 'west'] && self.words != ['a', 'b', 'b']
  self.groups[0] == self.groups[1]
  size(self.zones + ['east', 'north']) == 3 && size(self.words + ['a']) == 4 && size(self.groups[0] + self.groups[1]) == 2
  self.labels == {'a.b/c': '', 'team': 'shop'} && self.labels['a.b/c'] == '' && 'team' in self.labels
  2 in self.numbers && !(5 in self.numbers) && {1: 'a'}[1] == 'a'
  self.name.size() == 6 && size(bytes(self.name)) == 10 && self.name.charAt(5) == '😀' && self.name.charAt(6) == ''
  self.name.substring(3, 5) == 'é-' && self.name.substring(6) == '' && self.name.indexOf('😀') == 5
  'abab'.indexOf('a', 1) == 2 && 'abab'.lastIndexOf('a') == 2 && 'abab'.lastIndexOf('a', 1) == 0 && 'a'.indexOf('b') == -1
  'ÉaB'.lowerAscii() == 'Éab' && 'éaB'.upperAscii() == 'éAB' && ' \ta b\n'.trim() == 'a b' && '  '.trim() == ''
  'aaa'.replace('a', 'b', 2) == 'bba' && 'ab'.replace('', '-') == '-a-b-' && 'aaa'.replace('a', '$&') == '$&$&$&'
  'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a'.split(',', 0) == [] && ''.split(',') == [''] && 'ab'.split('') == ['a', 'b']
  self.words.join('-') == 'b-a-b' && self.words.join() == 'bab'
  self.name.startsWith('ca') && self.name.endsWith('😀') && self.name.contains('é')
  '%s has %d, %.2f, %x, %b and 5%%'.format(['it', 3, 1.5, 255, 5]) == 'it has 3, 1.50, ff, 101 and 5%'
  '%s %s'.format([['a', 'b'], {'k': 1}]) == '["a", "b"] {"k":1}'
  strings.quote('a"\n') == '"a\\"\\n"'
  r'\d\' == '\\d\\' && """a"b""" == 'a"b' && '\x41\101\u0041' == 'AAA'
  self.name.matches('^caf\\pL') && matches('AB', '(?i)^[[:lower:]]+$') && !'a\n'.matches('^a$')
  'a1b22'.find('[0-9]+') == '1' && 'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1b22'.findAll('[0-9]+', 1) == ['1']
  'ab'.find('x') == '' && 'baac'.findAll('a*') == ['', 'aa', '']
  int('-12') == -12 && int(2.9) == 2 && uint('7') == 7u && double('1e2') == 100.0 && bool('True') && !bool('0')
  string(12) == '12' && string(1.5) == '1.5' && string(2.0) == '2' && string(true) == 'true' && string(self.blob) == 'hi'
  string(1e21) == '1e+21' && string(0.00001) == '1e-05' && string(1234567.0) == '1.234567e+06'
  self.wait == duration('48h') && self.wait.getHours() == 48 && string(duration('1m30.5s')) == '90.5s'
  duration('1.5s').getMilliseconds() == 1500 && duration('90m').getMinutes() == 90
  self.day == timestamp('2024-02-29T00:00:00Z') && self.moment - self.day > duration('264h')
  self.moment.getDate() == 11 && self.moment.getDate('-02:00') == 10 && self.moment.getHours('Asia/Tokyo') == 10
  self.moment.getMonth() == 2 && self.moment.getDayOfYear() == 70 && self.moment.getDayOfWeek() == 1 && self.moment.getMilliseconds() == 250
  int(self.day) == 1709164800 && timestamp(0) + duration('1s') == timestamp('1970-01-01T00:00:01Z')
  string(timestamp('2024-01-01T00:00:00.5Z')) == '2024-01-01T00:00:00.5Z'
  self.numbers.all(n, n > 0) && self.numbers.exists(n, n == 2) && self.words.exists_one(w, w == 'a')
  self.numbers.exists(n, 1 / (n - 3) < 0) && !self.numbers.all(n, 1 / (n - 3) > 5)
  self.numbers.map(n, n * 2) == [6, 2, 4] && self.numbers.map(n, n > 1, -n) == [-3, -2] && self.numbers.filter(n, n < 3) == [1, 2]
  self.labels.all(k, k.size() > 3) && self.ports.all(p, self.ports.exists_one(q, q.number == p.number))
  self.numbers.all(n, self.numbers.exists(n, n == 1) && n > 0)
  self.numbers.all(i, n, i < 3 && n > 0) && self.labels.exists(k, v, v == 'shop') && self.numbers.existsOne(i, n, i == n)  == false
  self.numbers.transformList(i, n, i + n) == [3, 2, 4] && self.numbers.transformList(i, n, i > 1, n) == [2]
  self.labels.transformMap(k, v, v != '', v + k) == {'team': 'shopteam'} && self.ports.transformMapEntry(i, p, {p.name: i})['admin'] == 1
  self.numbers.sum() == 6 && self.numbers.min() == 1 && self.words.max() == 'b' && !self.numbers.isSorted() && [1, 1, 2].isSorted()
  self.words.indexOf('b') == 0 && self.words.lastIndexOf('b') == 2 && [0.5, 1.0].sum() == 1.5 && [duration('1s')].sum() == duration('1s')
  sets.contains(self.words, ['a']) && sets.equivalent(self.words, ['a', 'b']) && !sets.intersects(self.words, self.zones)
  self.?absent.orValue('x') == 'x' && self.?limits.cpu.hasValue() && !self.?requests.cpu.hasValue() && !self.?limits.?memory.hasValue()
  self.labels[?'other'].or(self.labels[?'team']).value() == 'shop' && !self.numbers[?5].hasValue()
  self.?count.orValue(1 / (self.count - 7)) == 7 && has(self.?limits.cpu) && !has(self.?requests.cpu)
  self.?count.optMap(n, n + 1) == optional.of(8) && !self.?limits.optFlatMap(l, l.?memory).hasValue()
  [?self.?absent, ?self.?name].size() == 1 && {?'a': self.?absent, 'b': 'c'} == {'b': 'c'}
  !optional.ofNonZeroValue('').hasValue() && optional.ofNonZeroValue([0]).hasValue()
  self.numbers.first() == optional.of(3) && self.numbers.last().value() == 2 && optional.unwrap([optional.of(1), optional.none()]) == [1]
  quantity('1Gi') == quantity('1024Mi') && quantity(self.limits.cpu).isLessThan(quantity('1')) && quantity('1k').compareTo(quantity('1Ki')) == -1
  quantity('1.5k').asInteger() == 1500 && !quantity('1000m').isInteger() && !quantity('1.5Gi').isInteger() && quantity('2Gi').isInteger()
  quantity('1').add(2).sub(quantity('500m')).asApproximateFloat() == 2.5 && sign(quantity('-1m')) == -1
  isQuantity('1e3') && !isQuantity('1 Gi') && !isQuantity(' 1') && !isQuantity('') && !isQuantity('1GB')
  isURL('https://example.com') && isURL('/path') && !isURL('example.com') && !isURL('https://a b/')
  url('https://u@example.com:8443/a b?x=1&x=2&y#top').getHost() == 'example.com:8443' && url('HTTP://a/').getScheme() == 'http'
  url('https://[::1]:80/').getHostname() == '::1' && url('https://[::1]:80/').getPort() == '80' && url('/a').getPort() == ''
  url('https://a/b c/é').getEscapedPath() == '/b%20c/%C3%A9' && url('https://a/%2f').getEscapedPath() == '/%2f'
  url('https://a/?x=1&x=a+b&y').getQuery() == {'x': ['1', 'a b'], 'y': ['']}
  isIP('10.0.0.1') && !isIP('10.0.0.01') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && ip('::1').family() == 6
  ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('2001:0DB8:0:0::1')) == '2001:db8::1'
  ip('127.0.0.1').isLoopback() && ip('::').isUnspecified() && ip('10.0.0.1').isGlobalUnicast() && ip('169.254.0.1').isLinkLocalUnicast() && ip('ff02::1').isLinkLocalMulticast()
  isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && cidr('10.0.0.1/8').masked() == cidr('10.0.0.0/8') && cidr('10.0.0.1/8').ip() == ip('10.0.0.1')
  cidr('10.0.0.0/8').containsIP('10.1.2.3') && cidr('10.0.0.0/8').containsCIDR(cidr('10.1.0.0/16')) && !cidr('10.0.0.0/16').containsCIDR('10.0.0.0/8')
  cidr('::/0').prefixLength() == 0 && !cidr('::/0').containsIP(ip('10.0.0.1')) && string(cidr('10.0.0.0/8')) == '10.0.0.0/8'
  !format.dns1123Label().validate('a-b').hasValue() && format.dns1035Label().validate('1a').hasValue() && !format.dns1123LabelPrefix().validate('a-').hasValue()
  !format.qualifiedName().validate('a.b/C').hasValue() && format.labelValue().validate('a b').value().size() > 0 && !format.named('nothing').hasValue()
  !format.named('uuid').value().validate('123e4567-e89b-12d3-a456-426614174000').hasValue() && format.date().validate('2023-02-29').hasValue()
  isSemver('1.2.3-rc.1+b5') && !isSemver('v1.2.3') && !isSemver('1.2') && isSemver('v1.02', true) && !isSemver('1.2-rc', true) && !isSemver('1.0.0-01')
  semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('1.0.0').isGreaterThan(semver('1.0.0-rc')) && semver('1.0.0-1').compareTo(semver('1.0.0-a')) == -1
  semver('1.2.3+a') == semver('1.2.3+b') && semver('v4', true).major() == 4 && semver('1.2.3').minor() == 2 && semver('1.2.3').patch() == 3
`;

export const untrue = lines`
  self.count == 8
  ['east', 'west'] == self.zones
  self.words.exists_one(w, w == 'b')
  self.either == 25
  double('NaN') == double('NaN')
`;

/** These compile, and then fail on the object. */
export const failing = lines`
  self.absent == 'x'
  self.blank == 'x'
  self.labels['other'] == ''
  self.numbers[3] == 0
  self.absent == 'x' && true
  self.either > 5
  self.count / (self.count - 7) == 0
  self.count * 9223372036854775807 > 0
  uint(self.count) - 8u > 0u
  int(self.name) == 0
  self.name.substring(7) == ''
  self.numbers.filter(n, n > 5).min() == 0
  self.numbers.all(n, 1 / (n - 3) < 5)
  self.numbers.exists_one(n, 1 / (n - 3) < 0)
  self.words.transformMapEntry(i, w, {w: i}).size() > 0
  self.?absent.value() == ''
  quantity(self.name).isInteger()
  quantity(self.limits.cpu).asInteger() == 0
  url(self.name).getHost() == ''
  ip(self.name).family() == 4
  semver(self.name).major() == 1
  duration(self.name) > duration('1s')
  'a'.matches(self.name + '(')
`;

export const uncompilable = lines`
  self.count >
  self.count = 7
  self.nmae == ''
  has(self.free)
  self.max-age == 1
  other == 1
  self.count
  self.either
  self.count == '7'
  self.count == 7.0
  self.count + 1.0 > 0.0
  self.name == null
  self.limits == self.requests
  self.name.lenght() > 0
  self.name.startsWith(1)
  self.name.reverse() == ''
  self.name[0] == 'c'
  self.numbers['a'] == 1
  self.count.all(n, true)
  self.numbers.all(n, n)
  self.numbers.all(n.m, true)
  has(self.labels['a'])
  self.on && self.count
  (self.on ? 1 : 'a') == 1
  [1, 'a'].size() == 2
  self.name.matches('(?=a)')
  self.wait > duration('2d')
  self.day > timestamp('2024-01-01')
  9223372036854775808 > 0
  self.?name == 'a'
  cel.bind(a, 1, a == 1)
  quantity('1') < quantity('2')
  '%d'.format([]) == ''
  'a'.format([1]) == ''
  '%d'.format([self.name]) == ''
`;
