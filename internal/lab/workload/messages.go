package workload

import "time"

// The types of the suite messages. Each is shaped on a public schema, and keeps
// its keys, so that none was designed to suit a library.

// A Vote is a tiny call: Raft's RequestVote.
//
//lab:subject messages vote compact
type Vote struct {
	Term  uint64 `json:"term" msgpack:"term"`
	From  uint32 `json:"from" msgpack:"from"`
	Index uint64 `json:"index" msgpack:"index"`
	Pre   bool   `json:"pre" msgpack:"pre"`
}

// A Call is a JSON-RPC request of the Language Server Protocol.
//
//lab:subject messages call compact
type Call struct {
	Version string     `json:"jsonrpc" msgpack:"jsonrpc"`
	ID      int        `json:"id" msgpack:"id"`
	Method  string     `json:"method" msgpack:"method"`
	Params  CallParams `json:"params" msgpack:"params"`
}

// CallParams names a place in a file.
type CallParams struct {
	Document Document `json:"textDocument" msgpack:"textDocument"`
	Position Position `json:"position" msgpack:"position"`
}

// A Document is the file of a Call.
type Document struct {
	URI string `json:"uri" msgpack:"uri"`
}

// A Position is the place in a Document.
type Position struct {
	Line      uint32 `json:"line" msgpack:"line"`
	Character uint32 `json:"character" msgpack:"character"`
}

// A Trip is a flat row of numbers: New York's taxi trip records.
//
//lab:subject messages trip compact
type Trip struct {
	Vendor      int32   `json:"VendorID" msgpack:"VendorID"`
	Pickup      int64   `json:"tpep_pickup_datetime" msgpack:"tpep_pickup_datetime"`
	Dropoff     int64   `json:"tpep_dropoff_datetime" msgpack:"tpep_dropoff_datetime"`
	Passengers  int32   `json:"passenger_count" msgpack:"passenger_count"`
	Distance    float64 `json:"trip_distance" msgpack:"trip_distance"`
	RateCode    int32   `json:"RatecodeID" msgpack:"RatecodeID"`
	Forwarded   string  `json:"store_and_fwd_flag" msgpack:"store_and_fwd_flag"`
	From        int32   `json:"PULocationID" msgpack:"PULocationID"`
	To          int32   `json:"DOLocationID" msgpack:"DOLocationID"`
	Payment     int32   `json:"payment_type" msgpack:"payment_type"`
	Fare        float64 `json:"fare_amount" msgpack:"fare_amount"`
	Extra       float64 `json:"extra" msgpack:"extra"`
	Tax         float64 `json:"mta_tax" msgpack:"mta_tax"`
	Tip         float64 `json:"tip_amount" msgpack:"tip_amount"`
	Tolls       float64 `json:"tolls_amount" msgpack:"tolls_amount"`
	Improvement float64 `json:"improvement_surcharge" msgpack:"improvement_surcharge"`
	Total       float64 `json:"total_amount" msgpack:"total_amount"`
	Congestion  float64 `json:"congestion_surcharge" msgpack:"congestion_surcharge"`
	Airport     float64 `json:"airport_fee" msgpack:"airport_fee"`
}

// An Access is a wide row, mostly of strings: a load balancer's access log.
//
//lab:subject messages access compact
type Access struct {
	Type         string    `json:"type" msgpack:"type"`
	Time         time.Time `json:"time" msgpack:"time"`
	Balancer     string    `json:"elb" msgpack:"elb"`
	ClientIP     string    `json:"client_ip" msgpack:"client_ip"`
	ClientPort   uint16    `json:"client_port" msgpack:"client_port"`
	TargetIP     string    `json:"target_ip" msgpack:"target_ip"`
	TargetPort   uint16    `json:"target_port" msgpack:"target_port"`
	RequestTime  float64   `json:"request_processing_time" msgpack:"request_processing_time"`
	TargetTime   float64   `json:"target_processing_time" msgpack:"target_processing_time"`
	ResponseTime float64   `json:"response_processing_time" msgpack:"response_processing_time"`
	Status       int       `json:"elb_status_code" msgpack:"elb_status_code"`
	TargetStatus int       `json:"target_status_code" msgpack:"target_status_code"`
	Received     int64     `json:"received_bytes" msgpack:"received_bytes"`
	Sent         int64     `json:"sent_bytes" msgpack:"sent_bytes"`
	Verb         string    `json:"request_verb" msgpack:"request_verb"`
	URL          string    `json:"request_url" msgpack:"request_url"`
	Protocol     string    `json:"request_proto" msgpack:"request_proto"`
	Agent        string    `json:"user_agent" msgpack:"user_agent"`
	Cipher       string    `json:"ssl_cipher" msgpack:"ssl_cipher"`
	TLS          string    `json:"ssl_protocol" msgpack:"ssl_protocol"`
	Group        string    `json:"target_group_arn" msgpack:"target_group_arn"`
	Trace        string    `json:"trace_id" msgpack:"trace_id"`
	Domain       string    `json:"domain_name" msgpack:"domain_name"`
	Priority     int       `json:"matched_rule_priority" msgpack:"matched_rule_priority"`
	Actions      string    `json:"actions_executed" msgpack:"actions_executed"`
	Redirect     string    `json:"redirect_url" msgpack:"redirect_url"`
	Error        string    `json:"error_reason" msgpack:"error_reason"`
	Class        string    `json:"classification" msgpack:"classification"`
}

// A Book has slices of small structs: an exchange's order book.
//
//lab:subject messages book compact
type Book struct {
	Symbol   string  `json:"symbol" msgpack:"symbol"`
	Sequence uint64  `json:"sequence" msgpack:"sequence"`
	Bids     []Level `json:"bids" msgpack:"bids"`
	Asks     []Level `json:"asks" msgpack:"asks"`
}

// A Level is what a Book offers at one price, in ticks.
type Level struct {
	Price  int64  `json:"px" msgpack:"px"`
	Size   uint32 `json:"sz" msgpack:"sz"`
	Orders uint16 `json:"n" msgpack:"n"`
}

// A Pod is nested, and leaves most of its fields out: the Kubernetes object.
//
//lab:subject messages pod compact
type Pod struct {
	Kind     string   `json:"kind,omitempty" msgpack:"kind,omitempty"`
	Version  string   `json:"apiVersion,omitempty" msgpack:"apiVersion,omitempty"`
	Metadata Metadata `json:"metadata" msgpack:"metadata"`
	Spec     PodSpec  `json:"spec" msgpack:"spec"`
}

// Metadata names a Pod.
type Metadata struct {
	Name        string            `json:"name,omitempty" msgpack:"name,omitempty"`
	Prefix      string            `json:"generateName,omitempty" msgpack:"generateName,omitempty"`
	Namespace   string            `json:"namespace,omitempty" msgpack:"namespace,omitempty"`
	UID         string            `json:"uid,omitempty" msgpack:"uid,omitempty"`
	Revision    string            `json:"resourceVersion,omitempty" msgpack:"resourceVersion,omitempty"`
	Generation  int64             `json:"generation,omitempty" msgpack:"generation,omitempty"`
	Labels      map[string]string `json:"labels,omitempty" msgpack:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty" msgpack:"annotations,omitempty"`
	Finalizers  []string          `json:"finalizers,omitempty" msgpack:"finalizers,omitempty"`
}

// A PodSpec says what a Pod runs.
type PodSpec struct {
	Init        []Container `json:"initContainers,omitempty" msgpack:"initContainers,omitempty"`
	Containers  []Container `json:"containers" msgpack:"containers"`
	Restart     string      `json:"restartPolicy,omitempty" msgpack:"restartPolicy,omitempty"`
	Grace       *int64      `json:"terminationGracePeriodSeconds,omitempty" msgpack:"terminationGracePeriodSeconds,omitempty"`
	Deadline    *int64      `json:"activeDeadlineSeconds,omitempty" msgpack:"activeDeadlineSeconds,omitempty"`
	Account     string      `json:"serviceAccountName,omitempty" msgpack:"serviceAccountName,omitempty"`
	Automount   *bool       `json:"automountServiceAccountToken,omitempty" msgpack:"automountServiceAccountToken,omitempty"`
	Node        string      `json:"nodeName,omitempty" msgpack:"nodeName,omitempty"`
	HostNetwork bool        `json:"hostNetwork,omitempty" msgpack:"hostNetwork,omitempty"`
	Priority    *int32      `json:"priority,omitempty" msgpack:"priority,omitempty"`
}

// A Container is one program of a Pod.
type Container struct {
	Name      string     `json:"name" msgpack:"name"`
	Image     string     `json:"image,omitempty" msgpack:"image,omitempty"`
	Command   []string   `json:"command,omitempty" msgpack:"command,omitempty"`
	Args      []string   `json:"args,omitempty" msgpack:"args,omitempty"`
	Directory string     `json:"workingDir,omitempty" msgpack:"workingDir,omitempty"`
	Ports     []Port     `json:"ports,omitempty" msgpack:"ports,omitempty"`
	Env       []Variable `json:"env,omitempty" msgpack:"env,omitempty"`
	Liveness  *Probe     `json:"livenessProbe,omitempty" msgpack:"livenessProbe,omitempty"`
	Readiness *Probe     `json:"readinessProbe,omitempty" msgpack:"readinessProbe,omitempty"`
	Pull      string     `json:"imagePullPolicy,omitempty" msgpack:"imagePullPolicy,omitempty"`
	TTY       bool       `json:"tty,omitempty" msgpack:"tty,omitempty"`
}

// A Port is where a Container listens.
type Port struct {
	Name     string `json:"name,omitempty" msgpack:"name,omitempty"`
	Host     int32  `json:"hostPort,omitempty" msgpack:"hostPort,omitempty"`
	Number   int32  `json:"containerPort" msgpack:"containerPort"`
	Protocol string `json:"protocol,omitempty" msgpack:"protocol,omitempty"`
}

// A Variable is part of a Container's environment.
type Variable struct {
	Name  string `json:"name" msgpack:"name"`
	Value string `json:"value,omitempty" msgpack:"value,omitempty"`
}

// A Probe asks whether a Container is well.
type Probe struct {
	Path     string `json:"path,omitempty" msgpack:"path,omitempty"`
	Delay    int32  `json:"initialDelaySeconds,omitempty" msgpack:"initialDelaySeconds,omitempty"`
	Timeout  int32  `json:"timeoutSeconds,omitempty" msgpack:"timeoutSeconds,omitempty"`
	Period   int32  `json:"periodSeconds,omitempty" msgpack:"periodSeconds,omitempty"`
	Failures int32  `json:"failureThreshold,omitempty" msgpack:"failureThreshold,omitempty"`
}

// An Issue has a pointer for every field: GitHub's REST API, as Go clients declare it.
//
//lab:subject messages issue compact
type Issue struct {
	ID       *int64   `json:"id,omitempty" msgpack:"id,omitempty"`
	Number   *int     `json:"number,omitempty" msgpack:"number,omitempty"`
	State    *string  `json:"state,omitempty" msgpack:"state,omitempty"`
	Reason   *string  `json:"state_reason,omitempty" msgpack:"state_reason,omitempty"`
	Locked   *bool    `json:"locked,omitempty" msgpack:"locked,omitempty"`
	Title    *string  `json:"title,omitempty" msgpack:"title,omitempty"`
	Body     *string  `json:"body,omitempty" msgpack:"body,omitempty"`
	User     *Account `json:"user,omitempty" msgpack:"user,omitempty"`
	Labels   []*Label `json:"labels,omitempty" msgpack:"labels,omitempty"`
	Assignee *Account `json:"assignee,omitempty" msgpack:"assignee,omitempty"`
	Comments *int     `json:"comments,omitempty" msgpack:"comments,omitempty"`
	URL      *string  `json:"html_url,omitempty" msgpack:"html_url,omitempty"`
	Draft    *bool    `json:"draft,omitempty" msgpack:"draft,omitempty"`
}

// An Account wrote an Issue, or works on it.
type Account struct {
	Login  *string `json:"login,omitempty" msgpack:"login,omitempty"`
	ID     *int64  `json:"id,omitempty" msgpack:"id,omitempty"`
	Avatar *string `json:"avatar_url,omitempty" msgpack:"avatar_url,omitempty"`
	Name   *string `json:"name,omitempty" msgpack:"name,omitempty"`
	Type   *string `json:"type,omitempty" msgpack:"type,omitempty"`
	Admin  *bool   `json:"site_admin,omitempty" msgpack:"site_admin,omitempty"`
}

// A Label classifies an Issue.
type Label struct {
	ID          *int64  `json:"id,omitempty" msgpack:"id,omitempty"`
	Name        *string `json:"name,omitempty" msgpack:"name,omitempty"`
	Color       *string `json:"color,omitempty" msgpack:"color,omitempty"`
	Description *string `json:"description,omitempty" msgpack:"description,omitempty"`
	Default     *bool   `json:"default,omitempty" msgpack:"default,omitempty"`
}

// A Meeting is full of times: an iCalendar event.
//
//lab:subject messages meeting compact
type Meeting struct {
	UID        string      `json:"uid" msgpack:"uid"`
	Summary    string      `json:"summary" msgpack:"summary"`
	Created    time.Time   `json:"created" msgpack:"created"`
	Modified   time.Time   `json:"last_modified" msgpack:"last_modified"`
	Start      time.Time   `json:"dtstart" msgpack:"dtstart"`
	End        time.Time   `json:"dtend" msgpack:"dtend"`
	Until      *time.Time  `json:"until,omitempty" msgpack:"until,omitempty"`
	Exceptions []time.Time `json:"exdate,omitempty" msgpack:"exdate,omitempty"`
	Attendees  []Attendee  `json:"attendees" msgpack:"attendees"`
}

// An Attendee is invited to a Meeting.
type Attendee struct {
	Email   string    `json:"email" msgpack:"email"`
	Status  string    `json:"partstat" msgpack:"partstat"`
	Replied time.Time `json:"dtstamp" msgpack:"dtstamp"`
}

// A Request is mostly maps of strings: an HTTP request, as an API gateway hands it to a function.
//
//lab:subject messages request compact
type Request struct {
	Method     string              `json:"httpMethod" msgpack:"httpMethod"`
	Path       string              `json:"path" msgpack:"path"`
	Headers    map[string]string   `json:"headers" msgpack:"headers"`
	Query      map[string][]string `json:"multiValueQueryStringParameters" msgpack:"multiValueQueryStringParameters"`
	Parameters map[string]string   `json:"pathParameters" msgpack:"pathParameters"`
	Body       string              `json:"body" msgpack:"body"`
	Encoded    bool                `json:"isBase64Encoded" msgpack:"isBase64Encoded"`
}

// An Event carries data of no fixed type: a CloudEvent.
//
//lab:subject messages event compact
type Event struct {
	Version string         `json:"specversion" msgpack:"specversion"`
	ID      string         `json:"id" msgpack:"id"`
	Source  string         `json:"source" msgpack:"source"`
	Type    string         `json:"type" msgpack:"type"`
	Subject string         `json:"subject,omitempty" msgpack:"subject,omitempty"`
	Data    map[string]any `json:"data" msgpack:"data"`
}

// An Embedding is a vector of floats, as a vector database stores it.
//
//lab:subject messages embedding compact
type Embedding struct {
	ID     string    `json:"id" msgpack:"id"`
	Model  string    `json:"model" msgpack:"model"`
	Score  float64   `json:"score" msgpack:"score"`
	Values []float32 `json:"values" msgpack:"values"`
}

// A Batch is mostly blobs: Kafka's record batch.
//
//lab:subject messages batch compact
type Batch struct {
	Topic     string  `json:"topic" msgpack:"topic"`
	Partition int32   `json:"partition" msgpack:"partition"`
	Offset    int64   `json:"baseOffset" msgpack:"baseOffset"`
	Stamp     int64   `json:"baseTimestamp" msgpack:"baseTimestamp"`
	Entries   []Entry `json:"records" msgpack:"records"`
}

// An Entry is one record of a Batch.
type Entry struct {
	Delta int32  `json:"timestampDelta" msgpack:"timestampDelta"`
	Key   []byte `json:"key" msgpack:"key"`
	Value []byte `json:"value" msgpack:"value"`
}

// An Article is long text in many scripts: Wikipedia's page summary.
//
//lab:subject messages article compact
type Article struct {
	ID          int64  `json:"pageid" msgpack:"pageid"`
	Language    string `json:"lang" msgpack:"lang"`
	Title       string `json:"title" msgpack:"title"`
	Description string `json:"description" msgpack:"description"`
	Extract     string `json:"extract" msgpack:"extract"`
	HTML        string `json:"extract_html" msgpack:"extract_html"`
}

// A Comment is recursive: a thread of Hacker News, with its replies.
//
//lab:subject messages thread compact
type Comment struct {
	ID       int64     `json:"id" msgpack:"id"`
	Author   string    `json:"author" msgpack:"author"`
	Created  int64     `json:"created_at_i" msgpack:"created_at_i"`
	Text     string    `json:"text" msgpack:"text"`
	Points   int32     `json:"points" msgpack:"points"`
	Children []Comment `json:"children" msgpack:"children"`
}
