export const ADVERT_NAME = /(?:^|[\s_-])(?:ads?|advert(?:isement|ising)?|sponsored|anzeige|werbung)(?:$|[\s_-])/i;
export const ADVERT_BADGE =
  /^(?:ad|advert(?:isement)?|sponsored|promoted|anzeige|gesponsert|werbung|annonce|sponsorisé|publicité|publicidad|patrocinado|sponsorizzato|pubblicità|advertentie|gesponsord|reklama|inzerce|广告|広告|реклама)$/i;
