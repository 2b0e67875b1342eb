package formats

// An MQTTPacket is any control packet of MQTT 5.
type MQTTPacket struct {
	_         struct{} `bits:"msb"`
	Type      uint8    `bits:"4"`
	Duplicate bool     `bits:"1"`
	QoS       uint8    `bits:"2,max=2"` // 1 in a PubRel, Subscribe or Unsubscribe
	Retain    bool     `bits:"1"`
	Length    uint32   `bits:"varint,max=268435455"`
	Body      struct {
		Connect     *MQTTConnect     `bits:"case=1"`
		ConnAck     *MQTTConnAck     `bits:"case=2"`
		Publish     *MQTTPublish     `bits:"case=3"`
		PubAck      *MQTTAck         `bits:"case=4"`
		PubRec      *MQTTAck         `bits:"case=5"`
		PubRel      *MQTTAck         `bits:"case=6"`
		PubComp     *MQTTAck         `bits:"case=7"`
		Subscribe   *MQTTSubscribe   `bits:"case=8"`
		SubAck      *MQTTSubAck      `bits:"case=9"`
		Unsubscribe *MQTTUnsubscribe `bits:"case=10"`
		UnsubAck    *MQTTSubAck      `bits:"case=11"`
		PingReq     *struct{}        `bits:"case=12"`
		PingResp    *struct{}        `bits:"case=13"`
		Disconnect  *MQTTNotice      `bits:"case=14"`
		Auth        *MQTTNotice      `bits:"case=15"`
	} `bits:"switch=Type,size=Length"`
}

// MQTTConnect opens a session.
type MQTTConnect struct {
	_                                uint64 `bits:"56,const=0x00044d51545405"` // "MQTT", version 5
	HasUser, HasPassword, WillRetain bool   `bits:"1"`
	WillQoS                          uint8  `bits:"2"`
	HasWill, CleanStart, _           bool   `bits:"1"`
	KeepAlive                        uint16 `bits:"16"`
	Properties                       MQTTProperties
	Client                           string    `bits:"prefix=16"`
	Will                             *MQTTWill `bits:"if=HasWill"`
	User                             string    `bits:"prefix=16,if=HasUser"`
	Password                         string    `bits:"prefix=16,if=HasPassword"`
}

// An MQTTWill is published if its client vanishes.
type MQTTWill struct {
	Properties MQTTProperties
	Topic      string `bits:"prefix=16"`
	Payload    []byte `bits:"prefix=16"`
}

// MQTTConnAck answers a Connect.
type MQTTConnAck struct {
	_          uint8 `bits:"7"`
	Resumed    bool  `bits:"1"`
	Reason     uint8 `bits:"8"`
	Properties MQTTProperties
}

// MQTTPublish carries a message.
type MQTTPublish struct {
	Topic      string `bits:"prefix=16"`
	ID         uint16 `bits:"if=^QoS>0"`
	Properties MQTTProperties
	Payload    []byte `bits:"rest"`
}

// An MQTTAck is a step in delivering a Publish.
type MQTTAck struct {
	ID      uint16        `bits:"16"`
	Outcome []MQTTOutcome `bits:"rest"` // none or one
}

// An MQTTNotice ends a session, or authenticates one.
type MQTTNotice struct {
	Outcome []MQTTOutcome `bits:"rest"` // none or one
}

// An MQTTOutcome ends a packet, which may stop before either of its fields. An element
// may take the rest only under an if, and 0xa2 is the last reason that MQTT defines.
type MQTTOutcome struct {
	Reason     uint8            `bits:"8"`
	Properties []MQTTProperties `bits:"rest,if=Reason<=0xa2"` // none or one
}

// MQTTSubscribe asks for the messages of some topics.
type MQTTSubscribe struct {
	ID         uint16 `bits:"16"`
	Properties MQTTProperties
	Filters    []struct {
		Topic                string `bits:"prefix=16"`
		_, Retained          uint8  `bits:"2"`
		AsPublished, NoLocal bool   `bits:"1"`
		QoS                  uint8  `bits:"2"`
	} `bits:"rest"`
}

// MQTTUnsubscribe undoes a Subscribe.
type MQTTUnsubscribe struct {
	ID         uint16 `bits:"16"`
	Properties MQTTProperties
	Filters    []struct {
		Topic string `bits:"prefix=16"`
	} `bits:"rest"`
}

// An MQTTSubAck has a reason for each filter of the packet that it answers.
type MQTTSubAck struct {
	ID         uint16 `bits:"16"`
	Properties MQTTProperties
	Outcomes   []struct{ Reason uint8 } `bits:"rest"`
}

// MQTTProperties follow their length in bytes.
type MQTTProperties struct {
	List List[MQTTProperty] `bits:"prefix=varint"`
}

// An MQTTProperty has no length of its own, so an unknown one is an error.
type MQTTProperty struct {
	ID    uint8 `bits:"8"`
	Value struct {
		Byte   uint8  `bits:"case=1|23|25|36|37|40..42"`
		Short  uint16 `bits:"case=19|33..35"`
		Long   uint32 `bits:"case=2|17|24|39"`
		Varint uint32 `bits:"case=11,varint"`
		Text   string `bits:"case=3|8|18|21|26|28|31,prefix=16"`
		Data   []byte `bits:"case=9|22,prefix=16"`
		User   *struct {
			Key, Value string `bits:"prefix=16"`
		} `bits:"case=38"`
	} `bits:"switch=ID"`
}
